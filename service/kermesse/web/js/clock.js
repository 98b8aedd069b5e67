// The server's time, since a classroom computer's can be far out, and when to look again.

// The Date header is in whole seconds, and takes a while to arrive.
const PRECISION_MS = 3000;

let offsetMs = 0;

export function setServerTime(dateHeader, sentAt) {
  if (!dateHeader || Date.now() - sentAt > PRECISION_MS) return;
  const gap = Date.parse(dateHeader) - Date.now();
  offsetMs = Math.abs(gap) > PRECISION_MS ? gap : 0;
}

/** `time` is as the API writes it. Once it is past, this gives 0. */
export function secondsUntil(time) {
  return Math.max(0, Math.ceil((Date.parse(time) - Date.now() - offsetMs) / 1000));
}

/** A hidden tab rests. */
export function every(seconds, action, signal) {
  if (signal?.aborted) return;
  const timer = setInterval(() => document.hidden || action(), seconds * 1000);
  signal?.addEventListener("abort", () => clearInterval(timer));
}

/** When the player, or the network, comes back: anything may have changed meanwhile. */
export function onReturn(action, signal) {
  for (const type of ["focus", "online", "visibilitychange"]) {
    addEventListener(type, () => document.hidden || action(), { signal });
  }
}
