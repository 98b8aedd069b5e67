// The first three places. Tied players share a step.

import { html, picture } from "../dom.js";
import { counted } from "../french.js";

const PRIZES = ["cup", "duck", "apple"];
const NAMES_ON_A_STEP = 3;

/** `top` is the start of a board of `total` players. */
export function podiumSteps(top, total) {
  return PRIZES.flatMap((prize, index) => {
    const tied = top.filter(({ rank }) => rank === index + 1);
    if (tied.length === 0) return [];
    const others = tied.length - NAMES_ON_A_STEP;
    const mayGoOn = tied.at(-1) === top.at(-1) && total > top.length;
    return html(
      "div",
      { class: `step step-${index} ${tied.length > 1 ? "shared" : ""}` },
      picture(prize),
      tied.slice(0, NAMES_ON_A_STEP).map(({ name }) => html("bdi", {}, name)),
      others > 0 &&
        html("small", {}, mayGoOn ? "et bien d’autres" : `et ${counted(others, "autre")}`),
      html("b", {}, index + 1),
    );
  });
}
