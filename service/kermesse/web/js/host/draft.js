// A list that the host brings, then corrects line by line. It stays in the tab until it is used.

import { button, html } from "../dom.js";
import { counted, unbroken } from "../french.js";
import { announce, ask } from "../notices.js";
import { thisTab } from "../storage.js";
import { createIntake, readingNotes } from "./intake.js";
import { listTable } from "./list-table.js";
import { row } from "./parts.js";

export function storedDraft(kind) {
  return JSON.parse(thisTab.get(`#draft-${kind}`));
}

export class Draft {
  #options;
  #intake;
  /** Null until a list is read. Then { lines, notes, table, said, used }, and `isEdited`. */
  #draft;
  /** The last choices that were sent. An answer to earlier ones is too late. */
  #awaited = null;
  #heading = html("h2", { tabindex: -1 });
  #table = html("div", { class: "slot" });
  #summary = html("div", { class: "slot summary" });
  #notes = html("div", { class: "slot" });
  #lines = html("ol");
  #editor;

  /**
   * `columns` is { property: label }, and its first property makes a line count. `toLine` turns an
   * item of the server's reading into a line. `ending` comes under the lines. If given, `tag` says
   * a word of a line, and `summarise` gives what to say of them all. The rest is the intake's.
   */
  constructor(options) {
    this.#options = options;
    this.#draft = storedDraft(options.kind);
    const onReading = (reading) => {
      this.#take(reading, {});
      this.#heading.focus();
    };
    this.#intake = createIntake({ ...options, onReading });
    this.#lines.className = `lines ${options.kind}`;
    const tools = row(
      button("Ajouter une ligne", "small plain", () => this.#addLine()),
      button("Changer de liste", "small plain", () => this.#startOver()),
    );
    const parts = [this.#heading, this.#table, this.#notes, this.#summary, this.#lines, tools];
    this.#editor = html("div", { class: "panel" }, parts, options.ending);
    this.element = html("div", {}, this.#intake.element, this.#editor);
    this.#replace(this.#draft);
  }

  /** The lines that are not blank. */
  get lines() {
    const [main] = Object.keys(this.#options.columns);
    return (this.#draft?.lines ?? []).filter((line) => line[main]?.trim());
  }

  /** Opens lines for editing, in place of any others. */
  open(lines) {
    this.#replace({ lines: lines.map((line) => ({ ...line })) });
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

  /** Takes out a line that has served, and remembers it for `summarise`. */
  use(line) {
    this.#draft.used = [...(this.#draft.used ?? []), line];
    this.#drop(line);
  }

  clear() {
    this.#intake.clear();
    this.#replace(null);
  }

  #replace(draft) {
    [this.#draft, this.#awaited] = [draft, null];
    this.#drawTable();
    this.#draw();
  }

  #take({ items, notes, table }, said) {
    this.#replace({ lines: items.map(this.#options.toLine), notes, table, said });
  }

  async #readAgain(said) {
    if (!(await this.#mayGo("Relire la liste autrement ?", "Annuler", "Relire"))) {
      return this.#drawTable();
    }
    this.#options.stall.attempt(async () => {
      this.#awaited = said;
      try {
        const reading = await this.#intake.read(said);
        if (this.#awaited !== said) return;
        this.#take(reading, said);
        announce(this.#size);
      } catch (error) {
        // The menus go back to the choices that the lines come from.
        this.#drawTable();
        throw error;
      }
    });
  }

  async #mayGo(question, no, yes) {
    const consequence = "Vos corrections seront perdues.";
    return !this.#draft.isEdited || ask({ question, consequence, no, yes });
  }

  #drop(line) {
    this.#draft.lines = this.#draft.lines.filter((other) => other !== line);
    this.#draw();
  }

  #addLine(line = {}) {
    this.#draft.lines.push(line);
    this.#draw();
    this.#lines.lastChild.querySelector("input").focus();
  }

  /** Makes a line of a row that was left out. The last property takes the cells that remain. */
  #takeBack(note) {
    const cells = [...note.cells];
    const entries = Object.keys(this.#options.columns).map((property, place, { length }) => [
      property,
      (place < length - 1 ? cells.splice(0, 1) : cells).join(" ").trim(),
    ]);
    this.#draft.notes = this.#draft.notes.filter((other) => other !== note);
    this.#draft.isEdited = true;
    this.#addLine(Object.fromEntries(entries));
  }

  #drawLeftOut(note) {
    if (!note.cells?.length) return [];
    const back = button("Reprendre", "link", () => this.#takeBack(note));
    back.setAttribute("aria-label", `Reprendre la ligne ${note.line}`);
    return html("span", {}, " ", html("s", {}, note.cells.filter(Boolean).join(" · ")), " ", back);
  }

  #removeLine(line, place) {
    this.#draft.isEdited = true;
    this.#drop(line);
    announce("Ligne retirée.");
    (this.#lines.children[place]?.querySelector("input") ?? this.#heading).focus();
  }

  async #startOver() {
    const question = `Abandonner cette liste de ${this.#size} ?`;
    if (!(await this.#mayGo(question, "La garder", "Abandonner"))) return;
    this.#replace(null);
    this.#intake.element.querySelector("button").focus();
  }

  #draw() {
    const { lines = [], notes = [] } = this.#draft ?? {};
    this.#intake.element.hidden = Boolean(this.#draft);
    this.#editor.hidden = !this.#draft;
    this.#notes.replaceChildren(readingNotes(notes, (note) => this.#drawLeftOut(note)));
    this.#lines.replaceChildren(...lines.map((line, place) => this.#drawLine(line, place)));
    this.#save();
  }

  /** Keeps the keyboard's focus on its menu, and a wide table where it was scrolled to. */
  #drawTable() {
    const find = (selector) => this.#table.querySelector(selector);
    const [focused, left] = [find(":focus")?.name, find(".cells")?.scrollLeft];
    const { table, said } = this.#draft ?? {};
    const onChange = (choices) => this.#readAgain(choices);
    this.#table.replaceChildren(table ? listTable(this.#options.kind, table, said, onChange) : "");
    find(".cells")?.scrollTo({ left });
    find(`[name="${focused}"]`)?.focus();
  }

  #drawLine(line, place) {
    const tag = html("small", { class: "tag" }, this.#options.tag?.(line) ?? "");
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
          tag.replaceChildren(this.#options.tag?.(line) ?? "");
          this.#save();
        },
      });
    const inputs = Object.entries(this.#options.columns).map(input);
    const remove = button("×", "link cross", () => this.#removeLine(line, place));
    remove.setAttribute("aria-label", `Retirer la ligne ${place + 1}`);
    return html("li", {}, inputs, tag, remove, fault);
  }

  #save() {
    const { lines = [], used = [], table } = this.#draft ?? {};
    const isKept = lines.length > 0 || table;
    thisTab.set(`#draft-${this.#options.kind}`, isKept && JSON.stringify(this.#draft));
    this.#summary.replaceChildren(...(this.#options.summarise?.(this.lines, used) ?? []));
    const isUnread = lines.length === 0 && table;
    const advice = isUnread ? "dites comment lire cette liste" : "relisez, et corrigez au besoin";
    this.#heading.textContent = unbroken(`${this.#size} : ${advice}`);
  }

  get #size() {
    return counted(this.lines.length, this.#options.noun);
  }
}
