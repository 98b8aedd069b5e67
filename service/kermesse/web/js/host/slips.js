// The passwords that the server has shown once. They stay in this tab, across a reload too.
// The browser also notes who is owed a slip, with no password, from before the request until the
// slip is handed over: so a closed tab or a lost answer is noticed at the next visit.

import { allTabs, thisTab } from "../storage.js";

const SLIPS = "#slips";
const OWED = "#owed-slips";

const load = (shelf, name) => JSON.parse(shelf.get(name)) ?? [];
const save = (shelf, name, list) => shelf.set(name, list.length && JSON.stringify(list));

/** Compares as the server does, near enough: it has the last word. */
export function isSameName(one, other) {
  const plain = (name) =>
    name.normalize().toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
  return plain(one) === plain(other);
}

export const slips = {
  /** Each is { name, password }. */
  get all() {
    return load(thisTab, SLIPS);
  },

  get unprinted() {
    return this.all.filter(({ name }) => this.isOwed(name));
  },

  of(name) {
    return this.all.find((slip) => isSameName(slip.name, name));
  },

  isOwed(name) {
    return load(allTabs, OWED).some((owed) => isSameName(owed, name));
  },

  /** True for a pupil whose password nobody has. One who has played must have been told theirs. */
  isLost({ name, last_played_at }) {
    return !last_played_at && this.isOwed(name) && !this.of(name);
  },

  setOwed(name, isOwed) {
    const others = load(allTabs, OWED).filter((owed) => !isSameName(owed, name));
    save(allTabs, OWED, isOwed ? [...others, name] : others);
  },

  /** With no password, it drops the pupil's slip. */
  setPassword(name, password) {
    const others = this.all.filter((slip) => !isSameName(slip.name, name));
    save(thisTab, SLIPS, password ? [...others, { name, password }] : others);
  },

  drop(name) {
    this.setPassword(name, null);
    this.setOwed(name, false);
  },

  rename(name, newName) {
    const [slip, isOwed] = [this.of(name), this.isOwed(name)];
    this.drop(name);
    this.setPassword(newName, slip?.password);
    this.setOwed(newName, isOwed);
  },

  forgetAll() {
    thisTab.set(SLIPS, null);
    allTabs.set(OWED, null);
  },
};
