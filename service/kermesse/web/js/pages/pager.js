// Two buttons to turn the pages of a list, and where the reader is in it.

import { inAddress } from "../address.js";
import { button, enable, html, setText } from "../dom.js";
import { decimal } from "../french.js";

export const PAGE_SIZE = 10;

/** The number of rows before the page that the address names. */
export function offsetInAddress() {
  const page = Number(inAddress("page"));
  return Number.isSafeInteger(page) && page > 1 ? (page - 1) * PAGE_SIZE : 0;
}

/** The page's number for the address, where the first has none. */
export function pageAt(offset) {
  return offset && offset / PAGE_SIZE + 1;
}

/** The offset itself, or that of the last page if the list is shorter. */
export function within(offset, total) {
  return Math.min(offset, Math.floor(Math.max(total - 1, 0) / PAGE_SIZE) * PAGE_SIZE);
}

/** `turnTo(offset)` is called with the number of rows before the wanted page. */
export function createPager(backLabel, onLabel, turnTo) {
  let current = 0;
  let end = Infinity;
  const back = button(backLabel, "small", () => turn(-PAGE_SIZE));
  const on = button(onLabel, "small", () => turn(PAGE_SIZE));
  const place = html("span", { "aria-live": "polite" });
  const element = html("div", { class: "pager" }, back, place, on);

  /** Counts from the page last asked for, which a slow network may not have brought yet. */
  function turn(rows) {
    standAt(current + rows);
    turnTo(current);
  }

  function standAt(offset) {
    current = offset;
    enable(back, offset > 0);
    enable(on, offset + PAGE_SIZE < end);
  }

  /** `total` is null while it is not known. */
  function show(offset, rows, total) {
    end = total ?? Infinity;
    standAt(offset);
    const span = `${decimal(offset + 1)} à ${decimal(offset + rows)}`;
    setText(place, total === null ? span : `${span} sur ${decimal(total)}`);
    element.hidden = rows === total;
  }

  return { element, show };
}
