// Requests that carry the host's key.

import { ApiError, get, randomKey, request } from "../api.js";
import { html } from "../dom.js";
import { hostKey } from "./key.js";

export const PAGE_LIMIT = 100;
/** The page is made for classes: it shows no more pupils, or classes, than this. */
export const MOST_SHOWN = 1000;

/** Makes an error of the page's own, to be shown as the server's refusals are. */
export function refusal(message) {
  return new ApiError({ status: 422, message });
}

export function read(path, query, options) {
  return get(path, query, { player: hostKey.asCaller(), ...options });
}

/** A change takes no signal: its answer matters even once its view is left. */
export function send(method, path, body, key) {
  return request(method, path, { player: hostKey.asCaller(), body, key });
}

/** Reads a list page after page, newest first, up to `most` items. */
export async function readAll(path, query, { most = MOST_SHOWN, ...options } = {}) {
  const items = [];
  let cursor = null;
  do {
    const page = await read(path, { ...query, limit: PAGE_LIMIT, cursor }, options);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor && items.length < most);
  return items;
}

/** Has the browser save what the server answers, as a file of this name. */
export async function download(path, query, name) {
  const file = await read(path, query, { asFile: true });
  html("a", { href: URL.createObjectURL(file), download: name }).click();
}

/** Deletes. What is gone already counts as done, since an earlier try may have had no answer. */
export async function remove(path) {
  try {
    await send("DELETE", path);
  } catch (error) {
    if (error.code !== "not_found") throw error;
  }
}

/** Gives a function that gives the same Idempotency-Key whenever it is given the same wish. */
export function keysByWish() {
  const keys = new Map();
  return (wish) => {
    const text = JSON.stringify(wish);
    if (!keys.has(text)) keys.set(text, randomKey());
    return keys.get(text);
  };
}
