// Takes a list as a dropped file, a chosen file or pasted text, and has the server read it.

import { button, field, html } from "../dom.js";
import { unbroken } from "../french.js";
import { thisTab } from "../storage.js";
import { refusal, send } from "./calls.js";
import { paragraph, row } from "./parts.js";

const MAX_BYTES = 1024 * 1024;
const TOO_LARGE = "Ce fichier dépasse 1 Mo. Copiez ses colonnes utiles, et collez-les ici.";
const NOTHING = "Déposez un fichier, ou collez d’abord votre liste dans le cadre.";
const NOTHING_READ = "Rien n’a pu être retenu de cette liste";
const UNREADABLE = "Ce fichier ne s’ouvre pas. Est-ce un dossier, ou a-t-il été déplacé ?";
const FORGOTTEN = "Ce fichier n’a pas pu être gardé. Changez de liste, et déposez-le de nouveau.";
const FORMATS = "Classeur Excel ou LibreOffice (.xlsx, .ods), CSV ou texte.";

/**
 * `kind` is "roster" or "words". `onReading` gets the server's reading, if it found any row or
 * sheet. `read` then reads the same list with other choices, even after a reload.
 */
export function createIntake({ kind, invitation, label, example, stall, signal, onReading }) {
  const memory = `#pasted-${kind}`;
  const source = `#source-${kind}`;
  const text = html("textarea", { name: kind, rows: 6, placeholder: example, spellcheck: "false" });
  const chooser = html("input", { type: "file", hidden: true });
  const failure = html("div", { class: "slot", tabindex: -1 });
  const element = html(
    "div",
    { class: "intake" },
    paragraph(invitation, "speech"),
    failure,
    html(
      "div",
      { class: "drop" },
      html("b", {}, "Déposez votre fichier ici"),
      button("Choisir un fichier", "small", () => chooser.click()),
      paragraph(FORMATS, "advice"),
      chooser,
    ),
    html(
      "div",
      { class: "panel" },
      field(unbroken(label), text),
      row(button("Lire la liste", "small", () => take(new Blob([text.value])))),
    ),
  );

  function take(file) {
    stall.submit(async () => {
      failure.replaceChildren();
      // First removed, so that storage that is full cannot keep an older list.
      thisTab.set(source, null);
      thisTab.set(source, await contentOf(file));
      const reading = await read({});
      const { table, notes } = reading;
      const isOffered = table.rows.length > 0 || table.sheets.length > 1;
      if (isOffered || notes.some(({ cells }) => cells.length > 0)) return onReading(reading);
      failure.append(html("h2", { class: "loss" }, NOTHING_READ), readingNotes(notes));
      failure.focus();
    });
  }

  function read(said) {
    if (!thisTab.get(source)) throw refusal(FORGOTTEN);
    const bytes = Uint8Array.from(atob(thisTab.get(source)), (byte) => byte.charCodeAt(0));
    const query = `?${new URLSearchParams(said)}`.replace(/\?$/, "");
    return send("POST", `host/readings/${kind}${query}`, new Blob([bytes]));
  }

  function onDrag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    // Anywhere on the page, or the browser would leave it to show the file.
    event.preventDefault();
    element.classList.toggle("hovered", event.type === "dragover");
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file && !element.hidden) take(file);
  }

  function clear() {
    text.value = "";
    thisTab.set(memory, null);
    thisTab.set(source, null);
  }

  text.value = thisTab.get(memory) ?? "";
  text.addEventListener("input", () => thisTab.set(memory, text.value));
  chooser.addEventListener("change", () => {
    if (chooser.files.length > 0) take(chooser.files[0]);
    // So that the same file, once mended, can be chosen again.
    chooser.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag, { signal });
  return { element, read, clear };
}

/** What the server says of the lines, each with what `extra` adds. Nothing if there is none. */
export function readingNotes(notes, extra = () => []) {
  const note = (each) =>
    html("li", {}, html("b", {}, `Ligne\u00a0${each.line} `), unbroken(each.message), extra(each));
  return notes.length > 0 ? html("ul", { class: "notes" }, notes.map(note)) : "";
}

/** In base 64. Read here, as a file that fails while it is being sent looks like an outage. */
async function contentOf(file) {
  if (file.size > MAX_BYTES) throw refusal(TOO_LARGE);
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(refusal(UNREADABLE)));
  if (bytes.byteLength === 0) throw refusal(NOTHING);
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}
