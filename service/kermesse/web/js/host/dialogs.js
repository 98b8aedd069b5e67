// What opens over a view: a short form, something to read, or the progress of a long task.

import { ApiError, ignoreFailure } from "../api.js";
import { button, form, html, setText } from "../dom.js";
import { unbroken } from "../french.js";
import { row } from "./parts.js";

/** Opens a dialog, which goes away when it is closed, or with its view. */
export function openDialog(title, ...children) {
  const heading = html("h2", { id: "dialog-title" }, unbroken(title));
  const attributes = { class: "desk-dialog", "aria-labelledby": heading.id };
  const dialog = html("dialog", attributes, heading, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Opens a form that runs `task`, and stays open with what was typed until that succeeds.
 * Gives what the task gave, or undefined if the host gave up. `other` replaces "Annuler".
 */
export function openForm({ title, fields, yes, other, task }) {
  const trouble = html("p", { class: "loss", role: "alert" });
  const cancel = button("Annuler", "small plain", () => dialog.close());
  const buttons = row(other ?? cancel, html("button", { class: "small" }, yes));
  const dialog = openDialog(title, form("panel", submit, ...fields, trouble, buttons));
  let attempt = null;
  let outcome;

  async function run() {
    setText(trouble, "");
    try {
      outcome = await task();
      dialog.close();
    } catch (error) {
      if (!(error instanceof ApiError)) return ignoreFailure(error);
      setText(trouble, unbroken(error.message));
    }
  }

  function submit() {
    attempt ??= run().finally(() => (attempt = null));
  }

  // Closed while its request is on the way, it still gives the answer.
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  return closed.then(() => attempt).then(() => outcome);
}

/** Runs `action` on each item in turn, under a progress bar, until the host stops it. */
export async function forEachWithProgress(title, items, action) {
  const progress = html("progress", { max: items.length, value: 0, "aria-label": title });
  const count = html("p");
  const stop = button("Arrêter", "small plain", () => dialog.close());
  const dialog = openDialog(title, progress, count, stop);
  try {
    for (const item of items) {
      if (!dialog.open || !dialog.isConnected) return;
      setText(count, `${progress.value + 1} sur ${items.length}`);
      await action(item);
      progress.value += 1;
    }
  } finally {
    dialog.close();
  }
}
