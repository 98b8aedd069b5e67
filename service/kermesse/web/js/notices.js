// What the page tells the player outside any stall: news for screen readers, notices, questions.

import { button, html } from "./dom.js";
import { unbroken } from "./french.js";

const TROUBLE = "";

const news = document.querySelector("#news");
const board = document.querySelector("#notices");
const notices = new Map();

/** A new node each time, so that the same sentence twice is read twice. */
export function announce(text) {
  news.replaceChildren(html("p", {}, text));
}

/** It stays from view to view, until it is closed or another has the same title. */
export function notify(title, message, { mood = "", retry } = {}) {
  dismiss(title);
  const notice = html(
    "div",
    { class: `notice ${mood}` },
    html("p", {}, title && html("b", {}, `${title}\u00a0: `), unbroken(message)),
    Boolean(retry) && button("Réessayer", "small", retry),
    // A view that failed to load has no other way on than its retry.
    !(retry && title === TROUBLE) && button("Fermer", "link", () => dismiss(title)),
  );
  notices.set(title, notice);
  board.append(notice);
}

export function dismiss(title) {
  const notice = notices.get(title);
  if (notice?.contains(document.activeElement)) document.querySelector("h1")?.focus();
  notice?.remove();
  notices.delete(title);
}

/** Nothing that was told to one player is left for the next. */
export function dismissAll() {
  for (const title of notices.keys()) dismiss(title);
  news.replaceChildren();
}

/** The notice for what has just gone wrong. The next move or view clears it. */
export function showTrouble(message, retry) {
  notify(TROUBLE, message, { mood: "bad", retry });
}

export function clearTrouble() {
  dismiss(TROUBLE);
}

/** True if the player says yes. "No" comes first, and so has the focus. */
export function ask({ question, consequence, no, yes }) {
  const choice = (value, className, label) => html("button", { value, class: className }, label);
  const dialog = html(
    "dialog",
    { "aria-labelledby": "question" },
    html("h2", { id: "question" }, unbroken(question)),
    html("p", {}, unbroken(consequence)),
    html(
      "form",
      { method: "dialog", class: "row" },
      choice("no", "small", no),
      choice("yes", "small red", yes),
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
