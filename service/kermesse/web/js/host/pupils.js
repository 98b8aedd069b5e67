// Reads and changes the class's pupils, and keeps their slips in step.

import { read, readAll, remove, send } from "./calls.js";
import { alphabetically } from "./parts.js";
import { isSameName, slips } from "./slips.js";

const pathOf = (name) => `host/players/${encodeURIComponent(name)}`;

export async function readPupils(options) {
  return alphabetically(await readAll("host/players", {}, options), "name");
}

/**
 * Adds a pupil to those of the class, and gives their slip, or null if they are there already.
 * One whose slip was lost gets another, so that trying again mends an unanswered try.
 */
export async function enrol(name, pupils) {
  const known = pupils.find((pupil) => isSameName(pupil.name, name));
  if (known) return slips.isLost(known) ? renewPassword(known.name) : null;
  const wasOwed = slips.isOwed(name);
  slips.setOwed(name, true);
  try {
    const { player, password } = await send("POST", "host/players", { name });
    slips.setPassword(name, password);
    slips.rename(name, player.name);
    return slips.of(player.name);
  } catch (error) {
    if (!error.worthRetrying) slips.setOwed(name, wasOwed);
    throw error;
  }
}

/** Gives the new slip. */
export async function renewPassword(name) {
  slips.setPassword(name, null);
  slips.setOwed(name, true);
  const { password } = await send("POST", `${pathOf(name)}/password`);
  slips.setPassword(name, password);
  return slips.of(name);
}

/** Gives the name as the server has tidied it. */
export async function rename(name, newName) {
  const renamed = await send("PATCH", pathOf(name), { name: newName }).catch((error) => {
    if (error.code !== "not_found") throw error;
    // An earlier try may have been played, and had no answer.
    return read(`players/${encodeURIComponent(newName)}`);
  });
  slips.rename(name, renamed.name);
  return renamed.name;
}

export async function expel(name) {
  await remove(pathOf(name));
  slips.drop(name);
}

/** Gives the ledger's entry. */
export function reward(name, gift, key) {
  return send("POST", `${pathOf(name)}/adjustments`, gift, key);
}
