// The middle of the table: the two piles, the colour to match, and the direction of play.

import { card, colorName, facesOf, paint } from "./cards.js";
import { press } from "./choosing.js";
import { $, element, update } from "./dom.js";
import { showTip } from "./tip.js";
import { words } from "./words.js";

/** @param {Game} game */
export function drawPiles(game) {
  $("direction").classList.toggle("reversed", game.view.direction < 0);
  $("direction").ariaLabel = game.direction;
  update($("piles"), [drawPile(game), discardPile(game)]);
}

/** @param {Game} game */
function drawPile(game) {
  const { draw_pile_back: back, draw_pile_size: size } = game.view;
  const offer = game.moves.find(({ action }) => action.type === "Draw");
  return element(
    "button.pile",
    { id: "draw-pile", "aria-disabled": !offer, onclick: offer && (() => press(offer)) },
    element(`span.stack.${back ? "other-side" : ""}`, {}, card(back?.card, game), back && element("small.tag", {}, words.backs)),
    element("small", {}, words.draw_pile),
    element("b.chip", {}, String(size)),
  );
}

/** @param {Game} game */
function discardPile(game) {
  const { top, color, penalty, discard_pile: pile } = game.view;
  const beneath = facesOf(pile.slice(1, 3)).map((face) => card(face, game, { "aria-hidden": true }));
  return element(
    "button.pile",
    { id: "discard-pile", "data-means": "tip", onclick: () => showTip({ face: top.card }, game) },
    element(
      "span.stack",
      {},
      ...beneath.reverse(),
      card(top.card, game, { id: "top", "data-key": "top" }),
      penalty > 0 && element("b.stamp", { "data-key": `penalty ${penalty}` }, `+${penalty}`),
    ),
    element("small", {}, words.discard_pile),
    color && element("b.chip", { id: "color", ...paint(color, game) }, colorName(color, game)),
  );
}
