// Reads and changes the class's pupils, and keeps their slips in step.

import { read, readAll, remove, send } from "./calls.js";
import { alphabetically } from "./parts.js";
import { isSameName, slips } from "./slips.js";

export const pathOf = ({ name }) => `host/players/${encodeURIComponent(name)}`;

export async function readPupils(options) {
  return alphabetically(await readAll("host/players", {}, options), "name");
}

/** Gives those who were enrolled before the contest ended. */
export async function readPupilsOf({ ends_at, ended_at = ends_at }, options) {
  const pupils = await readPupils(options);
  return pupils.filter(({ created_at }) => !ended_at || created_at < ended_at);
}

/** The address of the view of one pupil. */
export function addressOf({ name }) {
  return `#eleve?${new URLSearchParams({ nom: name })}`;
}

/**
 * Adds a pupil to those of the class, and gives them, or null if they are there already.
 * One whose slip was lost gets another, so that trying again mends an unanswered try.
 */
export async function enrol(name, pupils) {
  const known = pupils.find((pupil) => isSameName(pupil.name, name));
  if (known) return slips.isLost(known) ? renewPassword(known) : null;
  return askForPassword({ name }, "host/players", { name });
}

/** Gives the pupil, with the stamp of their new password. */
export function renewPassword(pupil) {
  return askForPassword(pupil, `${pathOf(pupil)}/password`);
}

async function askForPassword(pupil, path, body) {
  const takeBack = slips.expect(pupil);
  try {
    const { player, password, id, password_stamp } = await send("POST", path, body);
    // The server may have tidied the name that was noted.
    takeBack();
    const changed = { ...pupil, ...player, id, password_stamp };
    slips.keep(changed, password);
    return changed;
  } catch (error) {
    if (!error.worthRetrying) takeBack();
    throw error;
  }
}

/** Gives the name as the server has tidied it. */
export async function rename(pupil, name) {
  slips.rememberName(pupil);
  const renamed = await send("PATCH", pathOf(pupil), { name }).catch((error) => {
    if (error.code !== "not_found") throw error;
    // An earlier try may have been played, and had no answer.
    return read(`players/${encodeURIComponent(name)}`);
  });
  return renamed.name;
}

export async function expel(pupil) {
  await remove(pathOf(pupil));
  slips.drop(pupil);
}

/** Gives the ledger's entry. */
export function reward(pupil, gift, key) {
  return send("POST", `${pathOf(pupil)}/adjustments`, gift, key);
}
