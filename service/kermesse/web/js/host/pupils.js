// Reads and changes the class's pupils, and keeps their slips in step.

import { read, readAll, remove, send } from "./calls.js";
import { alphabetically } from "./parts.js";
import { isSameName, slips } from "./slips.js";

/** The names whose enrolment had no answer. It may have made a password that nobody saw. */
const unanswered = new Set();

export const pathOf = ({ name }) => `host/players/${encodeURIComponent(name)}`;

export async function readPupils(options) {
  const pupils = await readAll("host/players", {}, options);
  slips.follow(pupils);
  return alphabetically(pupils, "name");
}

/** Gives those who were enrolled before the contest ended. */
export async function readPupilsOf({ ends_at, ended_at = ends_at }, options) {
  const pupils = await readPupils(options);
  return pupils.filter(({ created_at }) => !ended_at || created_at < ended_at);
}

/** The address of the view of one pupil. It has no name, as the browser's history keeps it. */
export function addressOf({ id }) {
  return `#eleve?id=${id}`;
}

/** Adds a pupil to those of the class, and gives them, or null if they are there already. */
export async function enrol(name, pupils) {
  const known = pupils.find((pupil) => isSameName(pupil.name, name));
  if (known && (known.slip_printed || !unanswered.has(name))) return null;
  try {
    const pupil = await (known ? renewPassword(known) : askForPassword("host/players", { name }));
    unanswered.delete(name);
    return pupil;
  } catch (error) {
    if (error.worthRetrying) unanswered.add(name);
    throw error;
  }
}

/** Gives the pupil, with the stamp of their new password. */
export async function renewPassword(pupil) {
  return { ...pupil, ...(await askForPassword(`${pathOf(pupil)}/password`)) };
}

async function askForPassword(path, body) {
  const { player, password, id, password_stamp } = await send("POST", path, body);
  slips.keep({ id, password_stamp }, password);
  return { ...player, id, password_stamp };
}

/** Gives the name as the server has tidied it. */
export async function rename(pupil, name) {
  const renamed = await send("PATCH", pathOf(pupil), { name }).catch((error) => {
    if (error.code !== "not_found") throw error;
    // An earlier try may have been played, and had no answer.
    return read(`players/${encodeURIComponent(name)}`);
  });
  return renamed.name;
}

export function expel(pupil) {
  return remove(pathOf(pupil));
}

/** Gives the ledger's entry. */
export function reward(pupil, gift, key) {
  return send("POST", `${pathOf(pupil)}/adjustments`, gift, key);
}
