// Pendu's two keyboards: the one on the screen, and the real one.

import { button, enable, html } from "../dom.js";
import { shake } from "../motion.js";
import { announce } from "../notices.js";

const ROWS = ["azertyuiop", "qsdfghjklm", "wxcvbn"];

/** The key that a letter belongs to: "e" for "É". NFD parts each accent from its letter. */
export function keyOf(letter) {
  return letter.normalize("NFD")[0].toLowerCase();
}

/** Given `onTyping`, the real keyboard calls that, and plays no letter. */
export function createKeyboard(onLetter, signal, onTyping) {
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
    if (onTyping) return onTyping();
    event.preventDefault();
    const key = keys.get(keyOf(event.key));
    if (!key?.dataset.state) return onLetter(event.key);
    // As on the screen, where its key is greyed, a letter is not played twice.
    announce(`Déjà proposé : ${key.getAttribute("aria-label")}.`);
    shake(key);
  }
  document.addEventListener("keydown", onKeyDown, { signal });

  function show({ tried = [], mask = "", actions = [] } = {}) {
    const isIdle = element.toggleAttribute("inert", !actions.includes("letter"));
    const showing = Array.from(mask, keyOf);
    for (const [letter, key] of keys) {
      const isTried = tried.includes(letter);
      const isHit = showing.includes(letter);
      const verdict = isHit ? "dans le mot" : "pas dans le mot";
      key.dataset.state = isTried ? (isHit ? "hit" : "miss") : "";
      key.setAttribute("aria-label", isTried ? `${letter}, ${verdict}` : letter);
      enable(key, !isTried && !isIdle);
    }
  }

  return { element, show };
}
