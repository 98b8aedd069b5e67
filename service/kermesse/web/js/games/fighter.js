// One puppet of the duel, with its health bar.

import { html, picture } from "../dom.js";
import { animate, shake } from "../motion.js";

/** `facing` is 1 for the puppet on the left, and -1 for the other. */
export function createFighter(name, puppetName, facing) {
  const points = html("b");
  const fill = html("i");
  const bar = html(
    "div",
    { class: "health", role: "meter", "aria-label": `Points de vie : ${name}`, "aria-valuemin": 0 },
    fill,
  );
  const puppet = picture(puppetName, "puppet");
  const element = html(
    "div",
    { class: `fighter ${puppetName}` },
    html("p", {}, html("bdi", {}, name), points),
    bar,
    puppet,
  );

  /** A potion can heal past the starting points: the bar then stays full, and turns to gold. */
  function showHealth(hp, startingHp) {
    const full = Math.max(hp, startingHp);
    points.textContent = `${hp}\u00a0PV`;
    bar.setAttribute("aria-valuenow", hp);
    bar.setAttribute("aria-valuemax", full);
    bar.setAttribute("aria-valuetext", hp);
    bar.dataset.level = hp > startingHp ? "over" : hp <= startingHp / 3 ? "low" : "";
    fill.style.width = `${(100 * hp) / full}%`;
    element.classList.toggle("fallen", hp === 0);
  }

  function float(text, className) {
    const label = html("span", { class: `floating ${className}`, "aria-hidden": "true" }, text);
    element.querySelector(".floating")?.remove();
    element.append(label);
    const rise = { translate: ["0 0", "0 -3rem"], opacity: [1, 1, 0] };
    animate(label, rise, 900).then(() => label.remove());
  }

  return {
    element,
    showHealth,
    lunge() {
      const keyframes = {
        translate: ["0", `${facing * 55}%`, "0"],
        rotate: ["0deg", `${facing * 14}deg`, "0deg"],
      };
      return animate(puppet, keyframes, { duration: 300, easing: "ease-in-out" });
    },
    suffer(damage) {
      float(`−${damage}`, "hurt");
      shake(puppet);
    },
    drink(healed) {
      float(`+${healed}`, "healed");
      return animate(puppet, { translate: ["0 0", "0 -12%", "0 0"] }, 400);
    },
  };
}
