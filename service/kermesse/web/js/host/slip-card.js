// One pupil's slip, as it is shown and printed.

import { facts, html } from "../dom.js";
import { room } from "../room.js";
import { typedAddress } from "./parts.js";
import { qrCode } from "./qr.js";
import { slips } from "./slips.js";

/** Its QR code opens the sign-in with the name filled in. The password is never in it. */
export async function slipCard(pupil, address, options) {
  const { name } = pupil;
  const code = await qrCode(`${address.url}#entree?nom=${encodeURIComponent(name)}`, options);
  const lines = {
    Nom: html("bdi", { class: "slip-name" }, name),
    "Mot de passe": html("code", {}, slips.passwordOf(pupil)),
    Adresse: typedAddress(address),
  };
  return html(
    "li",
    { class: "slip" },
    facts(lines),
    html("div", {}, code, html("bdi", {}, room.title)),
  );
}
