// What became of a move whose answer came late, or found its stall gone. It is told from that
// answer alone, and stays in sight, across a reload too, until its player closes it.

import { notify } from "./notices.js";
import { room } from "./room.js";
import { thisTab } from "./storage.js";

/** @import { Player } from "./player.js" */
/** @typedef {{ label: string, season?: number, result?: string, refusal?: string }} Outcome */

export class Fate {
  #player;
  #name;
  #title;

  /**
   * @param {Player} player
   * @param {string} stall
   * @param {() => string} title
   */
  constructor(player, stall, title) {
    this.#player = player;
    this.#name = `#fate-${stall}`;
    this.#title = title;
    // The answer may have been overtaken by a contest that the page had not yet heard of.
    room.addEventListener("change", () => this.#show(), { signal: player.signal });
    this.#show();
  }

  /** @param {Outcome} outcome */
  tell(outcome) {
    thisTab.set(this.#name, JSON.stringify({ ...outcome, owner: this.#player.profile.id }));
    this.#show();
  }

  #show() {
    const kept = JSON.parse(thisTab.get(this.#name));
    if (kept?.owner !== this.#player.profile.id) return;
    const onClose = () => thisTab.set(this.#name, null);
    const mood = kept.refusal ? "bad" : "";
    notify(this.#title(), inWords(kept), { id: this.#name, mood, onClose });
  }
}

/** @param {Outcome} outcome */
export function inWords({ label, season, result, refusal }) {
  if (refusal) return `Votre coup (${label}) n’a pas été joué. ${refusal}`;
  const when = Number(season) < room.season?.number ? " avant le changement de concours" : "";
  return `Votre coup (${label}) a été joué${when}. ${result}`;
}
