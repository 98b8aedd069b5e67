// The gallows and its scarecrow, in eleven parts.

import { pictureUrl, svg } from "../dom.js";
import { counted } from "../french.js";

const SAVED = { href: pictureUrl("scarecrow"), x: 25, y: 24, width: 170, height: 170 };

const path = (className, d) => svg("path", { class: className, d });

function parts() {
  return [
    path("wood", "M52 182V18M32 182h40"),
    path("wood", "M42 22h118"),
    path("wood thin", "M54 58 90 24"),
    path("rope", "M144 18v38"),
    svg(
      "g",
      {},
      svg("circle", { class: "sack", cx: 144, cy: 72, r: 16 }),
      path("stitch alive", "M138 70v2m12-2v2m-11 7q5 3 10 0"),
      path("stitch gone", "m135 68 5 5m0-5-5 5m13-5 5 5m0-5-5 5m-9 8q5-4 10 0"),
    ),
    path("hat", "M119 63q25-10 50 0l-13-8-3-12h-18l-3 12z"),
    svg("g", {}, path("shirt", "M132 89h24l3 39h-30z"), path("stitch", "M144 98v1m0 9v1m0 9v1")),
    limb("shirt", "m132 89-22 19 7 8 15-11z", "m113 112-10 3m10-3-7 8m7-8-2 10"),
    limb("shirt", "m156 89 22 19-7 8-15-11z", "m175 112 10 3m-10-3 7 8m-7-8 2 10"),
    limb("trousers", "M129 128h15l-6 31-13-2z", "m131 158-7 8m7-8-1 11m1-11 5 10"),
    limb("trousers", "M159 128h-15l6 31 13-2z", "m157 158 7 8m-7-8 1 11m-1-11-5 10"),
  ];
}

function limb(cloth, outline, straw) {
  return svg("g", {}, path("straw", straw), path(cloth, outline));
}

export function gallows({ penalties = 0, allowed_penalties = 1, status } = {}) {
  const all = parts();
  // Whatever the allowance, the last part is for a lost game alone.
  const share = Math.ceil((penalties * (all.length - 1)) / Math.max(allowed_penalties, 1));
  const drawn = status === "lost" ? all.length : share;
  all.forEach((part, index) => part.classList.add(index < drawn ? "part" : "to-come"));
  return svg(
    "svg",
    {
      class: `gallows ${status ?? ""}`,
      viewBox: "0 0 220 200",
      role: "img",
      "aria-label": `L’épouvantail : ${counted(penalties, "pénalité")}`,
    },
    svg("circle", { class: "sun", cx: 196, cy: 30, r: 15 }),
    path("far-hill", "M0 168q60-34 120-8t100-14v54H0z"),
    path("hill", "M0 186q90-14 220-2v16H0z"),
    status === "won" ? svg("image", SAVED) : all,
  );
}
