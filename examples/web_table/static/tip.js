// What a card does, or all that is known of a seat. It is worded anew at each step, so it is never stale.

import { facesOf, spread } from "./cards.js";
import { $, element, update } from "./dom.js";
import { inWords } from "./story.js";
import { words } from "./words.js";

/** @type {{face: string, isInHand?: boolean} | {seat: number} | null} */
let subject = null;

/** @type {(wanted: typeof subject, game: Game) => void} */
export function showTip(wanted, game) {
  subject = wanted;
  drawTip(game);
  $("story").scrollTop = 0;
}

export function hideTip() {
  subject = null;
  $("tip").replaceChildren();
}

/** @param {Game} game */
export function drawTip(game) {
  if (!subject) return;
  if ("seat" in subject) return subject.seat < game.seats.length ? update($("tip"), aboutSeat(subject.seat, game)) : hideTip();
  const { face, isInHand } = subject;
  if (!facesOf(isInHand ? game.view.hand : [game.view.top]).includes(face)) return hideTip();
  const warning = isInHand && (game.costs[face] ?? game.why_not[face]);
  const { name, help } = game.cards[face];
  update($("tip"), [warning && element("strong", {}, `${warning} `), element("b", {}, `${name} · `), help]);
}

/** @type {(seat: number, game: Game) => import("./dom.js").Child[]} */
function aboutSeat(seat, game) {
  const { label, notes } = game.seats[seat];
  const { hands, backs } = game.view;
  const badges = game.badges.filter((badge) => badge.seat === seat).map(inWords);
  const facts = [...notes, ...badges, ...(!hands[seat] && backs[seat].length ? [words.backs] : [])];
  const faces = seat === game.seat ? [] : facesOf(hands[seat] ?? backs[seat]);
  return [element("b", {}, element("bdi", {}, label)), ` · ${facts.join(" · ")}`, spread(faces, game)];
}

$("tip").onclick = hideTip;
