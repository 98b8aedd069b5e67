// The roulette's wheel, drawn in SVG around the point (0, 0).

import { html, range, svg } from "../dom.js";
import { animate } from "../motion.js";

export const NUMBERS = range(50);

const STEP = 360 / NUMBERS.length;
// Shuffled like a real wheel. 17 is odd and prime to 50: colours alternate, and none is left out.
const AROUND = NUMBERS.map((place) => (place * 17) % NUMBERS.length);

export const parityOf = (number) => (number % 2 ? "odd" : "even");

export function createWheel() {
  const disc = svg(
    "g",
    {},
    AROUND.map(pocket),
    svg("circle", { r: 69, class: "ring" }),
    range(16).map((index) => slice(`ray ray-${index % 2}`, 66, 22.5, index * 22.5)),
  );
  const hub = svg("text", { class: "drawn", y: 9 }, "?");
  const element = html(
    "div",
    { class: "wheel", "aria-hidden": "true" },
    svg(
      "svg",
      { viewBox: "-108 -112 216 220" },
      svg("circle", { r: 105, class: "rim" }),
      range(25).map((index) =>
        svg("circle", { r: 2.2, cy: -100, ...turned("bulb", index * 14.4) }),
      ),
      disc,
      svg("circle", { r: 25, class: "hub" }),
      hub,
      svg("path", { d: "M-7-110H7L0-91Z", class: "pointer" }),
    ),
  );
  let angle = 0;

  async function spinTo(number) {
    const from = angle;
    angle = -STEP * AROUND.indexOf(number);
    disc.style.rotate = `${angle}deg`;
    hub.textContent = "?";
    await animate(
      disc,
      { rotate: [`${from - 3 * 360}deg`, `${angle}deg`] },
      { duration: 2200, easing: "cubic-bezier(0.2, 0.6, 0.2, 1)" },
    );
    hub.textContent = number;
  }

  return { element, spinTo };
}

function pocket(number, place) {
  return svg(
    "g",
    turned("pocket", place * STEP),
    slice(parityOf(number), 95, STEP, 0),
    svg("text", { y: -82 }, number),
  );
}

function slice(className, radius, degrees, direction) {
  const half = (degrees * Math.PI) / 360;
  const [x, y] = [radius * Math.sin(half), -radius * Math.cos(half)];
  const d = `M0 0L${-x} ${y}A${radius} ${radius} 0 0 1 ${x} ${y}Z`;
  return svg("path", { d, ...turned(className, direction) });
}

function turned(className, degrees) {
  return { class: className, transform: `rotate(${degrees})` };
}
