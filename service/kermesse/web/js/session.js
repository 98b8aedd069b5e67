// Who is playing, the same in all tabs. It fires "door" when someone comes in or leaves, with
// what they should be told as its detail.

import { ignoreFailure, request } from "./api.js";
import { every, onReturn } from "./clock.js";
import { Player } from "./player.js";
import { allTabs, thisTab } from "./storage.js";

const TOKEN = "";
const NAME = "#name";
const TOKENS_TO_END = "#ending";
const TOKEN_OF_A_DELETION = "#deleting";
const DELETED = "Votre compte est supprimé.";
const ENDED =
  "Votre connexion a pris fin : elle était trop ancienne, votre mot de passe a changé, ou le " +
  "compte n’existe plus. Entrez de nouveau, ou voyez l’organisateur.";

class Session extends EventTarget {
  player = null;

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

  /** The player's name as last read, which is known before the server has answered. */
  get name() {
    return allTabs.get(NAME);
  }

  open(token) {
    if (token === this.player?.token) return;
    if (this.player) this.signOut();
    allTabs.set(TOKEN, token);
    this.#follow();
  }

  /** Leaves at once: on a shared computer, that must work even when the server is away. */
  signOut() {
    allTabs.set(TOKENS_TO_END, [...tokensToEnd(), this.player.token].join(" "));
    this.#forget(this.player);
    endTokens();
  }

  /** Deletes the account. If its answer is lost, the end of the token tells that it was done. */
  async deleteAccount(password) {
    const { player } = this;
    const expectTheEnd = (isExpected) =>
      thisTab.set(TOKEN_OF_A_DELETION, isExpected && player.token);
    expectTheEnd(true);
    try {
      await request("POST", "me/deletion", { player, body: { password }, signal: player.signal });
    } catch (error) {
      expectTheEnd(error.worthRetrying);
      throw error;
    }
    this.#forget(player, DELETED);
  }

  #admit(token) {
    const farewell = () => (thisTab.get(TOKEN_OF_A_DELETION) === token ? DELETED : ENDED);
    const player = new Player(token, () => this.#forget(player, farewell()));
    player.addEventListener("change", () => {
      allTabs.set(NAME, player.profile.name);
      // The account still answers, so it was not deleted.
      thisTab.set(TOKEN_OF_A_DELETION, null);
    });
    return player;
  }

  #forget(player, farewell) {
    // Someone else may have signed in since.
    if (allTabs.get(TOKEN) === player.token) {
      allTabs.set(TOKEN, null);
      allTabs.set(NAME, null);
    }
    this.#follow(farewell);
  }

  #follow(farewell) {
    const token = allTabs.get(TOKEN);
    if (token === (this.player?.token ?? null)) return;
    this.player?.leave();
    this.player = token && this.#admit(token);
    this.dispatchEvent(new CustomEvent("door", { detail: farewell }));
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
