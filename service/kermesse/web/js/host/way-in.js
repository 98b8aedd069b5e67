// The address that pupils are given: the host sees it, tries it, and may choose another.

import { button, field, html } from "../dom.js";
import { unbroken } from "../french.js";
import { refusal, send } from "./calls.js";
import { openForm } from "./dialogs.js";
import { paragraph, row, tickable, typedAddress } from "./parts.js";
import { qrCode } from "./qr.js";

/** @import { Address } from "openapi" */

const TRY_IT =
  "Avant d’imprimer, scannez ce code avec un appareil branché sur le réseau des élèves. " +
  "Si la kermesse ne s’ouvre pas, changez d’adresse.";
const LASTING = "Ce choix est gardé pour cette classe. Les billets et le projecteur le suivent.";

/**
 * Shows the address with its QR code, and the way to change it.
 * @param {Address} address
 * @param {() => void} onChange
 * @param {{ signal?: AbortSignal }} options
 */
export async function addressPanel(address, onChange, options) {
  const change = async () => (await askForAddress(address)) && onChange();
  return html(
    "div",
    { class: "address" },
    await qrCode(address.url, options),
    html(
      "div",
      {},
      html("p", {}, unbroken("Adresse des élèves : "), html("b", {}, typedAddress(address))),
      paragraph(TRY_IT),
      row(button("Changer d’adresse", "small plain", change)),
    ),
  );
}

/**
 * Gives the address that was stored, or nothing if the host gave up.
 * @param {Address} address
 */
function askForAddress({ url, is_chosen, choices }) {
  const isListed = choices.some((choice) => choice.url === url);
  const isTyped = is_chosen && !isListed;
  /** @type {(value: string, checked: boolean) => HTMLInputElement} */
  const radio = (value, checked) => html("input", { type: "radio", name: "way", value, checked });
  const guessed = radio("", !is_chosen);
  const own = choices.map((choice) => radio(choice.url, is_chosen && choice.url === url));
  const other = radio("", isTyped);
  const typed = html("input", {
    name: "url",
    value: isTyped ? url : "",
    inputmode: "url",
    autocapitalize: "none",
    placeholder: "192.168.1.20",
    oninput: () => (other.checked = true),
  });

  function task() {
    const wish = other.checked ? typed.value.trim() : own.find(({ checked }) => checked)?.value;
    if (wish === "") throw refusal("Tapez une adresse, ou choisissez-en une dans la liste.");
    return send("PUT", "host/address", { url: wish ?? null });
  }

  const fields = [
    tickable(guessed, "Laisser la kermesse choisir"),
    ...choices.map((each, place) => tickable(own[place], typedAddress(each), each.adapter)),
    tickable(other, "Une autre adresse"),
    field("Adresse à utiliser", typed, LASTING),
  ];
  return openForm({ title: "Adresse des élèves", fields, yes: "Enregistrer", task });
}
