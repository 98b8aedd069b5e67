// Pendu's two keyboards: the one on the screen, and the real one.

import { button, enable, html } from "../dom.js";

const ROWS = ["azertyuiop", "qsdfghjklm", "wxcvbn"];

export function createKeyboard(onLetter, signal) {
  const keys = new Map();
  for (const letter of ROWS.join("")) {
    keys.set(
      letter,
      button(letter, "key", () => onLetter(letter)),
    );
  }
  const element = html(
    "div",
    { class: "keyboard", role: "group", "aria-label": "Lettres" },
    ROWS.map((row) =>
      html(
        "div",
        {},
        Array.from(row, (letter) => keys.get(letter)),
      ),
    ),
  );

  function onKeyDown(event) {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isForSomethingElse = event.target.closest("input, dialog");
    if (isShortcut || isForSomethingElse || event.repeat || !/^\p{L}$/u.test(event.key)) return;
    event.preventDefault();
    onLetter(event.key);
  }
  document.addEventListener("keydown", onKeyDown, { signal });

  function show({ tried = [], mask = "", actions = [] } = {}) {
    element.inert = !actions.includes("letter");
    // NFD parts each accent from its letter, so that "é" lights the key "e".
    const showing = mask.normalize("NFD");
    for (const [letter, key] of keys) {
      const isTried = tried.includes(letter);
      const isHit = showing.includes(letter);
      const verdict = isHit ? "dans le mot" : "pas dans le mot";
      key.dataset.state = isTried ? (isHit ? "hit" : "miss") : "";
      key.setAttribute("aria-label", isTried ? `${letter}, ${verdict}` : letter);
      enable(key, !isTried && !element.inert);
    }
  }

  return { element, show };
}
