// Keeps the figures of an open view up to date, and says so when it cannot.

import { ApiError, ignoreFailure } from "../api.js";
import { every, onReturn } from "../clock.js";
import { html, setText } from "../dom.js";

const REFRESH_SECONDS = 5;

/**
 * Calls `read({ quiet })` now and then. Gives `refresh`, which does so at once, and a `warning` to
 * show beside the figures.
 */
export function keepFresh(read, signal) {
  const warning = html("p", { class: "advice loss", role: "status" });
  let readAt = new Date();

  async function refresh({ quiet = true } = {}) {
    try {
      await read({ quiet });
      readAt = new Date();
      setText(warning, "");
    } catch (error) {
      if (!(error instanceof ApiError)) return ignoreFailure(error);
      const time = readAt.toLocaleTimeString("fr", { timeStyle: "short" });
      setText(warning, `Rien n’a pu être lu depuis ${time}. ${error.message}`);
    }
  }

  every(REFRESH_SECONDS, refresh, signal);
  onReturn(refresh, signal);
  return { refresh, warning };
}
