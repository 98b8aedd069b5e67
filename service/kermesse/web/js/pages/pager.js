// Two buttons to turn the pages of a list, and where the reader is in it.

import { button, enable, html, setText } from "../dom.js";
import { decimal } from "../french.js";

export const PAGE_SIZE = 10;

/** `turnTo(offset)` is called with the number of rows before the wanted page. */
export function createPager(backLabel, onLabel, turnTo) {
  let current = 0;
  const back = button(backLabel, "small", () => turnTo(Math.max(0, current - PAGE_SIZE)));
  const on = button(onLabel, "small", () => turnTo(current + PAGE_SIZE));
  const place = html("span", { "aria-live": "polite" });
  const element = html("div", { class: "pager" }, back, place, on);

  /** `total` is null while it is not known. */
  function show(offset, rows, total) {
    current = offset;
    const span = `${decimal(offset + 1)} à ${decimal(offset + rows)}`;
    setText(place, total === null ? span : `${span} sur ${decimal(total)}`);
    enable(back, offset > 0);
    enable(on, total === null || offset + rows < total);
    element.hidden = rows === total;
  }

  return { element, show };
}
