// A pupil's share of right words, contest after contest.

import { svg } from "../dom.js";

const [WIDTH, HEIGHT] = [900, 210];
const MARGIN = { left: 56, right: 24, top: 12, bottom: 30 };
const MOST_LABELS = 14;

/**
 * Draws the points, oldest first. A `share` is from 0 to 1.
 * @param {{ label: string, share: number }[]} points
 */
export function curve(points) {
  const step = (WIDTH - MARGIN.left - MARGIN.right) / points.length;
  /** @param {number} place */
  const xOf = (place) => MARGIN.left + step * (place + 0.5);
  /** @param {number} share */
  const yOf = (share) => MARGIN.top + (1 - share) * (HEIGHT - MARGIN.top - MARGIN.bottom);

  const scale = [0, 0.5, 1].flatMap((share) => [
    svg("path", { class: "rule", d: `M${MARGIN.left} ${yOf(share)}H${WIDTH - MARGIN.right}` }),
    svg("text", { class: "scale", x: MARGIN.left - 8, y: yOf(share) + 5 }, `${100 * share} %`),
  ]);
  const stride = Math.ceil(points.length / MOST_LABELS);
  const labels = points.flatMap(({ label }, place) =>
    place % stride === 0 ? svg("text", { x: xOf(place), y: HEIGHT - 6 }, label) : [],
  );
  const marks = points.map(({ share }, place) =>
    svg("circle", { cx: xOf(place), cy: yOf(share), r: 5 }),
  );
  const line = points.map(({ share }, place) => `${xOf(place)},${yOf(share)}`);
  const label = "Courbe des mots justes. Ses valeurs sont dans la liste qui suit.";
  return svg(
    "svg",
    { class: "curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    scale,
    labels,
    svg("polyline", { points: line.join(" ") }),
    marks,
  );
}
