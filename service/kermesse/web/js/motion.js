// Every scripted animation goes through here, so that one check respects reduced motion.
// The page is always put in its final state first: an animation only shows the way there.

import { html, range } from "./dom.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const running = new Set();

export async function animate(element, keyframes, options) {
  if (reducedMotion.matches || !element.isConnected) return;
  const animation = element.animate(keyframes, options);
  running.add(animation);
  await animation.finished;
  running.delete(animation);
}

export function finishAnimations() {
  for (const animation of running) animation.finish();
}

export function shake(element) {
  return animate(element, { translate: ["0", "-8px", "7px", "-4px", "0"] }, 300);
}

export function pop(element) {
  return animate(element, { scale: [0.5, 1.2, 1] }, { duration: 350, easing: "ease-out" });
}

export function confetti() {
  for (const index of range(70)) {
    const piece = html("i", { class: `confetti colour-${index % 4}` });
    piece.style.left = `${Math.random() * 100}%`;
    document.body.append(piece);
    const drift = Math.random() * 30 - 15;
    const fall = { transform: `translate(${drift}vw, 110vh) rotate3d(1, 2, 1, ${drift / 3}turn)` };
    const timing = { duration: 1600 + Math.random() * 1400, delay: index * 8, easing: "ease-in" };
    animate(piece, [fall], timing).then(() => piece.remove());
  }
}
