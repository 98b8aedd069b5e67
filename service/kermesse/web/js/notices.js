// What the page tells the player outside any stall: news for screen readers, notices, questions.

import { onNextAnswer } from "./api.js";
import { button, html } from "./dom.js";
import { unbroken } from "./french.js";

const TROUBLE = "";
const BACK = "La kermesse répond de nouveau : vous pouvez réessayer.";

const news = document.querySelector("#news");
const board = document.querySelector("#notices");
const notices = new Map();

/** Tells screen readers. A new node each time, so that a sentence said twice is read twice. */
export function announce(text) {
  news.replaceChildren(html("p", {}, text));
}

/**
 * Shows a notice in place of any with the same `id`, by default its title, and gives its element.
 * It stays from view to view until it is closed. A `passing` one goes with dismissPassing(). One
 * that is `pinned`, or that offers a `retry`, cannot be closed: it is the only way on.
 */
export function notify(title, message, options = {}) {
  const { id = title, mood = "", retry, passing = false, pinned, onClose } = options;
  function close() {
    dismiss(id);
    onClose?.();
  }
  dismiss(id);
  const notice = html(
    "div",
    { class: `notice ${mood}`, "data-passing": passing },
    html("p", {}, title && html("b", {}, `${title}\u00a0: `), unbroken(message)),
    Boolean(retry) && button("Réessayer", "small", retry),
    !retry && !pinned && button("Fermer", "link", close),
  );
  notices.set(id, notice);
  board.append(notice);
  return notice;
}

export function dismiss(id) {
  const notice = notices.get(id);
  if (notice?.contains(document.activeElement)) document.querySelector("h1")?.focus();
  notice?.remove();
  notices.delete(id);
}

/** Removes the notices that the next move, or the next view, makes old. */
export function dismissPassing() {
  for (const [id, notice] of notices) if ("passing" in notice.dataset) dismiss(id);
}

/** Removes everything, so that nothing told to one player is left for the next. */
export function dismissAll() {
  for (const id of notices.keys()) dismiss(id);
  news.replaceChildren();
}

/** Shows the passing notice of what has just gone wrong. */
export function showTrouble(message, retry) {
  return notify(TROUBLE, message, { mood: "bad", retry, passing: true });
}

/** Shows why a request failed. Word of an outage lasts no longer than the outage. */
export function showFailure(error, retry) {
  const notice = showTrouble(error.message, error.worthRetrying && retry);
  if (!error.worthRetrying) return;
  onNextAnswer(() => {
    if (!notice.isConnected) return;
    if (retry) notice.firstChild.textContent = unbroken(BACK);
    else dismiss(TROUBLE);
  });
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
