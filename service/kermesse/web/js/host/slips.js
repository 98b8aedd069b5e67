// The passwords that the server has shown once. They stay in this tab, across a reload too, each
// with the server's stamp, which tells when it has been replaced.
// The browser also keeps a note of each slip, with no password. It is made before the request, so
// that a closed tab or a lost answer is noticed. Once the slip is handed over, it holds what the
// slip says, so that a later change is noticed too.

import { allTabs, thisTab } from "../storage.js";

const PASSWORDS = "#slips";
const NOTES = "#owed-slips";

const load = (shelf, name) => JSON.parse(shelf.get(name)) ?? [];
const save = (shelf, name, list) => shelf.set(name, list.length && JSON.stringify(list));
/** Each is { id, password, stamp }. */
const passwords = () => load(thisTab, PASSWORDS);
/** Each is { name, id, stamp, url, isHanded }, as far as is known. Version 1.1 kept names alone. */
const notes = () => load(allTabs, NOTES).map((note) => (note.name ? note : { name: note }));

/** Compares as the server does, near enough: it has the last word. */
export function isSameName(one, other) {
  const plain = (name) =>
    name.normalize().toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
  return plain(one) === plain(other);
}

/** A pupil has no id until the server has answered. */
function isAbout(pupil, entry) {
  return pupil.id && entry.id ? pupil.id === entry.id : isSameName(pupil.name, entry.name ?? "");
}

const noteOn = (pupil) => notes().find((note) => isAbout(pupil, note));
const keptFor = (pupil) => passwords().find((kept) => isAbout(pupil, kept));

function replace(shelf, name, entries, pupil, entry) {
  const others = entries.filter((other) => !isAbout(pupil, other));
  save(shelf, name, entry ? [...others, entry] : others);
}

const setNote = (pupil, note) => replace(allTabs, NOTES, notes(), pupil, note);
const setKept = (pupil, kept) => replace(thisTab, PASSWORDS, passwords(), pupil, kept);

/** A `pupil` is a row of the server's list, or at least its `id`, `name` and `password_stamp`. */
export const slips = {
  /** The passwords that would be lost with this tab. */
  get unprinted() {
    const owed = notes().filter(({ isHanded }) => !isHanded);
    return passwords().filter(({ stamp }) => owed.some((note) => note.stamp === stamp));
  },

  /** Gives the pupil's password if this tab has it, and it still works. */
  passwordOf(pupil) {
    const kept = keptFor(pupil);
    return kept && kept.stamp === pupil.password_stamp ? kept.password : undefined;
  },

  /**
   * Tells why the pupil needs a slip: "unprinted", "replaced", "renamed" or "moved". Gives null if
   * this browser knows of no reason. Without `url`, the players' address is not checked.
   */
  faultOf(pupil, url) {
    const [note, kept] = [noteOn(pupil), keptFor(pupil)];
    const stamp = kept?.stamp ?? note?.stamp;
    if (stamp && stamp !== pupil.password_stamp) return "replaced";
    if (!note) return null;
    if (!note.isHanded) {
      // Whoever has played since must have been told their password.
      return (note.playedAt ?? null) === (pupil.last_played_at ?? null) ? "unprinted" : null;
    }
    if (!isSameName(note.name, pupil.name)) return "renamed";
    return url && note.url && note.url !== url ? "moved" : null;
  },

  /** True for a pupil whose password nobody has. */
  isLost(pupil) {
    return this.faultOf(pupil) === "unprinted" && !this.passwordOf(pupil);
  },

  /** Notes that a password is about to be made, and gives a function that takes that back. */
  expect(pupil) {
    const before = noteOn(pupil);
    setNote(pupil, { id: pupil.id, name: pupil.name, playedAt: pupil.last_played_at });
    return () => setNote(pupil, before);
  },

  keep(pupil, password) {
    const { id, name, password_stamp: stamp, last_played_at: playedAt } = pupil;
    setKept(pupil, { id, password, stamp });
    setNote(pupil, { id, name, stamp, playedAt });
  },

  /** Notes that the pupil has all that they need. `url` is the address on their slip, if any. */
  handOver(pupil, url) {
    const { id, name, password_stamp: stamp } = pupil;
    if (!this.passwordOf(pupil)) setKept(pupil, null);
    setNote(pupil, { id, name, stamp, url, isHanded: true });
  },

  /** Notes the name on a slip that another browser may have printed, before that name changes. */
  rememberName(pupil) {
    if (!noteOn(pupil) && pupil.password_stamp) this.handOver(pupil);
  },

  drop(pupil) {
    setKept(pupil, null);
    setNote(pupil, null);
  },

  forgetAll() {
    thisTab.set(PASSWORDS, null);
    allTabs.set(NOTES, null);
  },
};
