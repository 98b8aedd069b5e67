// The passwords that the server has shown once. They stay in this tab, across a reload too, each
// with the server's stamp, which tells when it has been replaced.

import { thisTab } from "../storage.js";
import { send } from "./calls.js";

const PASSWORDS = "#slips";

/** Each is { id, password, stamp, isOwed }. */
const load = () => JSON.parse(thisTab.get(PASSWORDS)) ?? [];
const save = (list) => thisTab.set(PASSWORDS, list.length && JSON.stringify(list));
const opens = (kept, pupil) => kept.id === pupil.id && kept.stamp === pupil.password_stamp;

/** Compares as the server does, near enough: it has the last word. */
export function isSameName(one, other) {
  const plain = (name) =>
    name.normalize().toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
  return plain(one) === plain(other);
}

/** A `pupil` is a row of the server's list, or at least its `id`, `name` and `password_stamp`. */
export const slips = {
  /** The passwords that would be lost with this tab. */
  get unprinted() {
    return load().filter(({ isOwed }) => isOwed);
  },

  /** Gives the pupil's password if this tab has it, and it still works. */
  passwordOf(pupil) {
    return load().find((kept) => opens(kept, pupil))?.password;
  },

  /** Tells why the pupil needs a slip, "unprinted" or "moved", or gives null. */
  faultOf({ slip_printed, slip_url }, { url, is_chosen, choices }) {
    if (!slip_printed) return "unprinted";
    // Unless one was chosen, another device may have been given another of the machine's addresses.
    const good = [url, ...(is_chosen ? [] : choices.map((choice) => choice.url))];
    return slip_url && !good.includes(slip_url) ? "moved" : null;
  },

  keep({ id, password_stamp: stamp }, password) {
    save([...load().filter((kept) => kept.id !== id), { id, password, stamp, isOwed: true }]);
  },

  /** Notes which are still to print, since a tab that is closing cannot ask the server. */
  follow(pupils) {
    const isOwed = (kept) => pupils.some((pupil) => opens(kept, pupil) && !pupil.slip_printed);
    save(load().map((kept) => ({ ...kept, isOwed: isOwed(kept) })));
  },

  /** Tells the server that the pupils have all that they need. `url` is the address on paper. */
  handOver(pupils, url = null) {
    const given = pupils.map(({ id, name, password_stamp }) => ({ id, name, password_stamp }));
    return send("POST", "host/slips", { url, slips: given });
  },

  forgetAll() {
    save([]);
  },
};
