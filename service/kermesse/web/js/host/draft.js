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
  /** Null until a list is read. Then { lines, notes, used }, and `isEdited` once it has been. */
  #draft;
  /** The list that was read, until the view is left: { read, table, said }. */
  #source = null;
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
    const onReading = (reading, read) => {
      this.#take(reading, read, {});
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
    this.#draw();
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

  #replace(draft, source = null) {
    [this.#draft, this.#source, this.#awaited] = [draft, source, null];
    this.#drawTable();
    this.#draw();
  }

  #take({ items, notes, table }, read, said) {
    this.#replace({ lines: items.map(this.#options.toLine), notes }, { read, table, said });
  }

  async #readAgain(said) {
    const { read } = this.#source;
    if (!(await this.#mayGo("Relire la liste autrement ?", "Annuler", "Relire"))) {
      return this.#drawTable();
    }
    this.#options.stall.attempt(async () => {
      this.#awaited = said;
      try {
        const reading = await read(said);
        if (this.#awaited !== said) return;
        this.#take(reading, read, said);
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

  #addLine() {
    this.#draft.lines.push({});
    this.#draw();
    this.#lines.lastChild.querySelector("input").focus();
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
    this.#notes.replaceChildren(readingNotes(notes));
    this.#lines.replaceChildren(...lines.map((line, place) => this.#drawLine(line, place)));
    this.#save();
  }

  /** Keeps the keyboard's focus on its menu, and a wide table where it was scrolled to. */
  #drawTable() {
    const find = (selector) => this.#table.querySelector(selector);
    const [focused, left] = [find(":focus")?.name, find(".cells")?.scrollLeft];
    const { table, said } = this.#source ?? {};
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
    const { lines = [], used = [] } = this.#draft ?? {};
    thisTab.set(`#draft-${this.#options.kind}`, lines.length > 0 && JSON.stringify(this.#draft));
    this.#summary.replaceChildren(...(this.#options.summarise?.(this.lines, used) ?? []));
    const isUnread = lines.length === 0 && this.#source;
    const advice = isUnread ? "dites comment lire cette liste" : "relisez, et corrigez au besoin";
    this.#heading.textContent = unbroken(`${this.#size} : ${advice}`);
  }

  get #size() {
    return counted(this.lines.length, this.#options.noun);
  }
}
