// The first rows of a list as the server read them, with a menu for each choice that it made.

import { field, html } from "../dom.js";
import { paragraph } from "./parts.js";

/** @import { ListTable } from "openapi" */
/** @typedef {Record<string, string>} Said What the host has chosen, as a reading's query. */
/** @typedef {[value: string, label: string][]} Options */

/** @type {Record<string, Options>} */
const ROLES = {
  words: [
    ["word", "Mot"],
    ["clue", "Indice"],
  ],
  roster: [
    ["last_name", "Nom"],
    ["first_name", "Prénom"],
    ["name", "Nom et prénom"],
  ],
};
/** @type {Options} */
const SEPARATORS = [
  ["none", "Aucun"],
  ["tab", "Tabulation"],
  [";", "Point-virgule ;"],
  [",", "Virgule ,"],
  [":", "Deux-points :"],
  ["-", "Tiret –"],
  ["=", "Signe égal ="],
  ["|", "Barre |"],
];
const ADVICE =
  "Voici le début de votre liste. Au-dessus de chaque colonne, dites ce qu’elle contient.";

/**
 * Gives the table and its menus. `onChange` gets all that has been said, whenever one changes.
 * @param {string} kind
 * @param {ListTable} table
 * @param {Said} said
 * @param {(said: Said) => void} onChange
 * @returns {HTMLElement}
 */
export function listTable(kind, table, said, onChange) {
  const roles = table.columns.map((role, place) => {
    /** @type {Options} */
    const options = [...(ROLES[kind] ?? []), ["", "Ignorer"]];
    const select = menu(`column-${place}`, options, role, (chosen) => giveRole(place, chosen));
    select.setAttribute("aria-label", `Colonne ${place + 1}`);
    return select;
  });
  /** @type {HTMLInputElement} */
  const header = html("input", {
    type: "checkbox",
    name: "header",
    checked: table.header,
    onchange: () => say({ ...said, header: String(header.checked) }),
  });

  /** @param {Said} choices */
  function say(choices) {
    said = choices;
    onChange(said);
  }

  /**
   * @param {number} place
   * @param {string} role
   */
  function giveRole(place, role) {
    const columns = roles.map(({ value }) => value);
    // Columns that the first row does not reach come of separators within the clues.
    const isLast = table.separator && !table.rows[0]?.slice(place + 1).some(Boolean);
    if (role === "clue" && isLast) columns.fill(role, place);
    say({ ...said, columns: columns.join() });
  }

  /** @param {string} separator */
  function divideAt(separator) {
    // Other columns come out of it, and their roles are guessed afresh.
    const { columns: _, ...kept } = said;
    say({ ...kept, separator });
  }

  /** @type {Options} */
  const sheets = table.sheets.map((name) => [name, name]);
  const sheetMenu = field(
    "Feuille",
    menu("sheet", sheets, table.sheet, (sheet) => say({ sheet })),
  );
  if (sheets.length > 1 && !table.sheet) return html("div", { class: "list-table" }, sheetMenu);
  const settings = [
    sheets.length > 1 && sheetMenu,
    table.separator !== null &&
      field("Séparateur", menu("separator", SEPARATORS, table.separator, divideAt)),
    html("label", { class: "tick" }, header, "La première ligne est un titre"),
  ];
  return html(
    "div",
    { class: "list-table" },
    paragraph(ADVICE, "advice"),
    html("div", { class: "settings" }, settings),
    html("div", { class: "cells" }, drawTable(table, roles)),
  );
}

/**
 * @param {ListTable} table
 * @param {HTMLSelectElement[]} menus
 */
function drawTable({ rows, columns, header }, menus) {
  const head = menus.map((select) => html("th", { scope: "col" }, select));
  const body = rows.map((cells, top) =>
    html(
      "tr",
      { class: header && top === 0 && "labels" },
      cells.map((text, place) => html("td", { class: !columns[place] && "unread" }, text)),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body));
}

/**
 * A value that is not among the options, such as a file's own separator, is shown as it is.
 * @param {string} name
 * @param {Options} options
 * @param {string | null} chosen
 * @param {(value: string) => void} onChoice
 */
function menu(name, options, chosen, onChoice) {
  const all = options.some(([value]) => value === chosen)
    ? options
    : [...options, [chosen ?? "", chosen ?? "À choisir"]];
  /** @type {HTMLSelectElement} */
  const select = html(
    "select",
    { name, onchange: () => onChoice(select.value) },
    all.map(([value, label]) =>
      html("option", { value, selected: value === (chosen ?? "") }, label),
    ),
  );
  return select;
}
