// The server's time, since a classroom computer's can be far out, and when to look again.

// The Date header is in whole seconds, and the server only renews it once a second.
const AGE_OF_A_DATE_MS = 2500;

let offsetMs = 0;

/** Corrects the clock only if the header proves it wrong, so that an end is not passed twice. */
export function setServerTime(dateHeader, sentAt) {
  const least = Date.parse(dateHeader) - Date.now();
  const most = Date.parse(dateHeader) + AGE_OF_A_DATE_MS - sentAt;
  if (offsetMs < least || offsetMs > most) offsetMs = least;
}

export function serverNow() {
  return Date.now() + offsetMs;
}

/** `time` is as the API writes it. Once it is past, this gives 0. */
export function secondsUntil(time) {
  return Math.max(0, Math.ceil((Date.parse(time) - serverNow()) / 1000));
}

/** A hidden tab rests, and an action that gives a promise is not begun again before it ends. */
export function every(seconds, action, signal) {
  if (signal?.aborted) return;
  let isRunning = false;
  async function run() {
    if (document.hidden || isRunning) return;
    isRunning = true;
    try {
      await action();
    } finally {
      isRunning = false;
    }
  }
  const timer = setInterval(run, seconds * 1000);
  signal?.addEventListener("abort", () => clearInterval(timer));
}

/** When the player, or the network, comes back: anything may have changed meanwhile. */
export function onReturn(action, signal) {
  for (const type of ["focus", "online", "visibilitychange"]) {
    addEventListener(type, () => document.hidden || action(), { signal });
  }
}
