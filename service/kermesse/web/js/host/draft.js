// A list that the host brings, then corrects line by line. It stays in the tab until it is used.

import { button, html } from "../dom.js";
import { counted, unbroken } from "../french.js";
import { announce, ask } from "../notices.js";
import { thisTab } from "../storage.js";
import { createIntake, readingNotes } from "./intake.js";
import { row } from "./parts.js";

export function storedDraft(kind) {
  return JSON.parse(thisTab.get(`#draft-${kind}`));
}

export class Draft {
  #options;
  #intake;
  /** Null until a list is read. Then { lines, notes }, and `isEdited` once it has been. */
  #draft;
  #heading = html("h2", { tabindex: -1 });
  #notes = html("div", { class: "slot" });
  #lines = html("ol");
  #editor;

  /**
   * `columns` is { property: label }, and its first property makes a line count. `toLine` turns an
   * item of the server's reading into a line. `ending` comes under the lines. The rest is the
   * intake's.
   */
  constructor(options) {
    this.#options = options;
    this.#draft = storedDraft(options.kind);
    const onReading = ({ items, notes }) => this.open(items.map(options.toLine), notes);
    this.#intake = createIntake({ ...options, onReading });
    this.#lines.className = `lines ${options.kind}`;
    const tools = row(
      button("Ajouter une ligne", "small plain", () => this.#addLine()),
      button("Changer de liste", "small plain", () => this.#startOver()),
    );
    const parts = [this.#heading, this.#notes, this.#lines, tools, ...options.ending];
    this.#editor = html("div", { class: "panel" }, parts);
    this.element = html("div", {}, this.#intake.element, this.#editor);
    this.#draw();
  }

  /** The lines that are not blank. */
  get lines() {
    const [main] = Object.keys(this.#options.columns);
    return (this.#draft?.lines ?? []).filter((line) => line[main]?.trim());
  }

  /** Opens lines for editing, in place of any others. */
  open(lines, notes = []) {
    this.#draft = { lines: lines.map((line) => ({ ...line })), notes };
    this.#draw();
    this.#heading.focus();
  }

  /** Shows why a line was refused, until it is edited. */
  blame(line, message) {
    line.fault = message;
    this.#draw();
  }

  focusFault() {
    this.#lines.querySelector("[aria-invalid=true]")?.focus();
  }

  drop(line) {
    this.#draft.lines = this.#draft.lines.filter((other) => other !== line);
    this.#draw();
  }

  clear() {
    this.#draft = null;
    this.#intake.clear();
    this.#draw();
  }

  #addLine() {
    this.#draft.lines.push({});
    this.#draw();
    this.#lines.lastChild.querySelector("input").focus();
  }

  #removeLine(line, place) {
    this.#draft.isEdited = true;
    this.drop(line);
    announce("Ligne retirée.");
    (this.#lines.children[place]?.querySelector("input") ?? this.#heading).focus();
  }

  async #startOver() {
    const question = `Abandonner cette liste de ${this.#size} ?`;
    const consequence = "Vos corrections seront perdues.";
    const choice = { question, consequence, no: "La garder", yes: "Abandonner" };
    if (this.#draft.isEdited && !(await ask(choice))) return;
    this.#draft = null;
    this.#draw();
    this.#intake.element.querySelector("button").focus();
  }

  #draw() {
    const { lines = [], notes = [] } = this.#draft ?? {};
    this.#intake.element.hidden = Boolean(this.#draft);
    this.#editor.hidden = !this.#draft;
    this.#notes.replaceChildren(readingNotes(notes));
    this.#lines.replaceChildren(...lines.map((line, place) => this.#drawLine(line, place)));
    this.#save();
  }

  #drawLine(line, place) {
    const fault = html(
      "small",
      { id: `fault-${place}`, class: "loss" },
      unbroken(line.fault ?? ""),
    );
    const input = ([property, label]) =>
      html("input", {
        value: line[property] ?? "",
        placeholder: label,
        "aria-label": `${label} ${place + 1}`,
        "aria-invalid": String(Boolean(line.fault)),
        "aria-describedby": fault.id,
        autocapitalize: "none",
        oninput: ({ target }) => {
          Object.assign(line, { [property]: target.value, fault: null });
          this.#draft.isEdited = true;
          for (const each of inputs) each.setAttribute("aria-invalid", false);
          fault.textContent = "";
          this.#save();
        },
      });
    const inputs = Object.entries(this.#options.columns).map(input);
    const remove = button("×", "link cross", () => this.#removeLine(line, place));
    remove.setAttribute("aria-label", `Retirer la ligne ${place + 1}`);
    return html("li", {}, inputs, remove, fault);
  }

  #save() {
    thisTab.set(`#draft-${this.#options.kind}`, this.#draft && JSON.stringify(this.#draft));
    this.#heading.textContent = unbroken(`${this.#size} : relisez, et corrigez au besoin`);
  }

  get #size() {
    return counted(this.lines.length, this.#options.noun);
  }
}
