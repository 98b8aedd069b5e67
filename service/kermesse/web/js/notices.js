// What the page tells the player outside any stall: news for screen readers, errors, questions.

import { button, html } from "./dom.js";
import { unbroken } from "./french.js";

const news = document.querySelector("#news");
const trouble = document.querySelector("#trouble");

/** A new node each time, so that the same sentence twice is read twice. */
export function announce(text) {
  news.replaceChildren(html("p", {}, text));
}

export function showTrouble(message, retry) {
  const action = retry
    ? button("Réessayer", "small", retry)
    : button("Fermer", "small", clearTrouble);
  trouble.replaceChildren(html("p", {}, unbroken(message)), action);
}

export function clearTrouble() {
  if (trouble.contains(document.activeElement)) document.querySelector("h1")?.focus();
  trouble.replaceChildren();
}

export function confirmGivingUp() {
  const choice = (value, className, label) => html("button", { value, class: className }, label);
  const dialog = html(
    "dialog",
    { "aria-labelledby": "question" },
    html("h2", { id: "question" }, "Abandonner la partie\u00a0?"),
    html("p", {}, "Elle comptera comme perdue."),
    html(
      "form",
      { method: "dialog", class: "row" },
      choice("no", "small", "Non, je continue"),
      choice("yes", "small red", "Oui, j’abandonne"),
    ),
  );
  // In the view, so that it goes away with it.
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
