// Who is playing, the same in all tabs. It fires "door" when someone comes in or leaves.

import { ignoreFailure, request } from "./api.js";
import { every, onReturn } from "./clock.js";
import { Player } from "./player.js";
import { allTabs } from "./storage.js";

const TOKEN = "";
const TOKENS_TO_END = "#ending";

class Session extends EventTarget {
  player = null;
  hasPlayed = false;

  start() {
    const catchUp = () => {
      this.#follow();
      endTokens();
    };
    addEventListener("storage", () => this.#follow());
    onReturn(catchUp);
    every(15, endTokens);
    catchUp();
  }

  open(token) {
    allTabs.set(TOKEN, token);
    this.#follow();
  }

  /** On a shared computer, leaving must work even when the server is away. */
  signOut() {
    allTabs.set(TOKENS_TO_END, [...tokensToEnd(), this.player.token].join(" "));
    this.forget(this.player);
    endTokens();
  }

  forget(player, reason) {
    // Someone else may have signed in since.
    if (allTabs.get(TOKEN) === player.token) allTabs.set(TOKEN, null);
    this.#follow(reason);
  }

  #follow(reason) {
    const token = allTabs.get(TOKEN);
    if (token === (this.player?.token ?? null)) return;
    this.player?.leave();
    const player = token && new Player(token, (message) => this.forget(player, message));
    this.player = player;
    this.hasPlayed = true;
    this.dispatchEvent(new CustomEvent("door", { detail: reason }));
  }
}

function tokensToEnd() {
  return allTabs.get(TOKENS_TO_END)?.split(" ") ?? [];
}

async function endTokens() {
  for (const token of tokensToEnd()) {
    try {
      await request("DELETE", "sessions/current", { player: { token }, quiet: true });
    } catch (error) {
      ignoreFailure(error);
      if (error.code !== "not_signed_in") return;
    }
    const others = tokensToEnd().filter((other) => other !== token);
    allTabs.set(TOKENS_TO_END, others.join(" "));
  }
}

export const session = new Session();
