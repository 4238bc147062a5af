// Cards and colours. The library draws the cards, and gives each colour its paint and its shape.

import { table } from "./connection.js";
import { element } from "./dom.js";
import { language } from "./words.js";

export function colorName(color, picture) {
  return `${picture.looks[color].shape} ${picture.colors[color]}`;
}

export function paint(target, color, picture) {
  target.style.setProperty("--paint", picture.looks[color].fill);
  target.style.setProperty("--ink", picture.looks[color].ink);
  return target;
}

// `face` is a key of picture.cards, such as "red 5". The rules are in the address for the browser's cache.
export function card(face, picture, tag = "div") {
  const { name, help } = picture.cards[face];
  const query = new URLSearchParams({ language, rules: picture.rules });
  const made = element(tag, "card");
  made.style.backgroundImage = `url("/api/tables/${table}/cards/${encodeURIComponent(face)}?${query}")`;
  made.dataset.card = face;
  made.ariaLabel = name;
  made.title = `${name}\n${help}`;
  if (tag === "div") made.role = "img";
  return made;
}
