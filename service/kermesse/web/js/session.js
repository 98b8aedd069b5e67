// Who is playing, the same in all tabs. It fires "door" when someone comes in or leaves, with
// what they should be told as its detail.

import { ROOT, request } from "./api.js";
import { every, onReturn } from "./clock.js";
import { Player } from "./player.js";
import { room } from "./room.js";
import {
  SIGN_IN,
  endTokens,
  forgetEndedSignIns,
  forgetSignIn,
  isKnownOpen,
  signOutOf,
} from "./sign-outs.js";
import { allTabs, knownRooms, thisTab } from "./storage.js";
import { tokenBox } from "./tokens.js";

const BY_LINK = "#by-link";
const TOKEN_OF_A_DELETION = "#deleting";
const DELETED = "Votre compte est supprimé.";
const ENDED =
  "Votre connexion a pris fin : elle était trop ancienne, votre mot de passe a changé, ou le " +
  "compte n’existe plus. Entrez de nouveau, ou voyez l’organisateur.";

const box = tokenBox(SIGN_IN.token);

class Session extends EventTarget {
  player = null;
  /** The name on the slip opened in this tab, until someone comes in. Null with no slip. */
  slipName = null;

  start() {
    const catchUp = () => {
      this.#follow();
      endTokens();
    };
    forgetEndedSignIns();
    // A page that Back brings out of the browser's cache has heard no "storage" event.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.#follow());
    room.addEventListener("change", () => keep(box.get()));
    onReturn(catchUp);
    every(15, endTokens);
    catchUp();
  }

  /** True if the last player here came by a site's link, and is not known to have a password. */
  get isByLink() {
    return Boolean(allTabs.get(BY_LINK));
  }

  /** In a closed room, only a sign-in that `stays` outlasts the browser. */
  open(token, { stays = false, byLink = false }) {
    if (token === this.player?.token) return;
    signOutOf([ROOT]);
    allTabs.set(SIGN_IN.stays, stays);
    allTabs.set(BY_LINK, byLink);
    keep(token);
    this.#follow();
  }

  /** Classes share their tablets, and the last pupil, of any class, may not have left. */
  presentSlip(name) {
    const isOwn = name === allTabs.get(SIGN_IN.name);
    signOutOf(isOwn ? otherClosedRooms() : [ROOT, ...otherClosedRooms()]);
    this.slipName = isOwn ? null : name;
    allTabs.set(BY_LINK, null);
    this.#follow();
  }

  askForPassword() {
    allTabs.set(BY_LINK, null);
    this.dispatchEvent(new CustomEvent("door"));
  }

  signOut() {
    signOutOf(isKnownOpen(ROOT) ? [ROOT] : [ROOT, ...otherClosedRooms()]);
    this.#follow();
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
    const farewell = () =>
      thisTab.get(TOKEN_OF_A_DELETION) === token ? DELETED : !this.isByLink && ENDED;
    const player = new Player(token, () => this.#forget(player, farewell()));
    player.addEventListener("change", () => {
      // Another tab may just have signed out.
      if (box.get() !== token) return;
      allTabs.set(SIGN_IN.name, player.profile.name);
      allTabs.set(BY_LINK, !player.profile.has_password);
      // The account still answers, so it was not deleted.
      thisTab.set(TOKEN_OF_A_DELETION, null);
    });
    this.slipName = null;
    return player;
  }

  #forget(player, farewell) {
    // Someone else may have signed in since.
    if (box.get() === player.token) forgetSignIn(ROOT);
    this.#follow(farewell);
  }

  #follow(farewell) {
    const token = box.get();
    if (token === (this.player?.token ?? null)) return;
    this.player?.leave();
    this.player = token && this.#admit(token);
    this.dispatchEvent(new CustomEvent("door", { detail: farewell }));
  }
}

/** Stores the token for as long as the room now calls for. One not yet read counts as closed. */
function keep(token) {
  if (!token) return;
  const isOpen = Boolean(room.state) && !room.closed;
  allTabs.set(SIGN_IN.isRoomOpen, isOpen);
  box.keep(token, { lasts: isOpen || Boolean(allTabs.get(SIGN_IN.stays)) });
}

function otherClosedRooms() {
  return knownRooms().filter((root) => root.href !== ROOT.href && !isKnownOpen(root));
}

export const session = new Session();
