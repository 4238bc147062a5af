// Cards and colours. The library draws the cards, and gives each colour its paint and its shape.

import { table } from "./connection.js";
import { element } from "./dom.js";
import { language } from "./words.js";

/** @param {{card: string}[]} cards */
export const facesOf = (cards) => cards.map((one) => one.card);

/** @type {(color: string, edition: Edition) => string} */
export const colorName = (color, { looks, colors }) => `${looks[color].shape} ${colors[color]}`;

/** @type {(color: string, edition: Edition) => Record<string, string>} */
export const paint = (color, { looks }) => ({ "--paint": looks[color].fill, "--ink": looks[color].ink });

/**
 * @param {string | undefined} face A key of `edition.cards`, such as "red 5". Without one it lies face down.
 * @param {Edition} edition
 * @param {Record<string, unknown>} attributes
 */
export function card(face, edition, attributes = {}) {
  if (!face) return element("i.card.back", attributes);
  const { name, color, picture } = edition.cards[face];
  // The rules are in the address for the browser's cache.
  const query = new URLSearchParams({ language, rules: String(edition.rules) });
  const address = picture ?? `/api/tables/${table}/cards/${encodeURIComponent(face)}?${query}`;
  const look = { "--face": `url("${address}")`, "--paint": edition.looks[String(color)]?.fill };
  return element("i.card", { role: "img", "aria-label": name, "data-face": face, ...look, ...attributes });
}

/** @type {(faces: string[], edition: Edition) => HTMLElement} */
export const spread = (faces, edition) => element("span.spread", { "--count": faces.length }, ...faces.map((face) => card(face, edition)));
