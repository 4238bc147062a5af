// What the reader has chosen so far, and which of the server's offers belong to a card or to a seat.

import { facesOf } from "./cards.js";
import { hideTip } from "./tip.js";

/** @typedef {{face: string, key: string, isGap?: boolean}} Place A card's place in the hand. */

export const choosing = {
  /** @type {Place | null} A card that still needs its colour. */
  card: null,
  /** @type {number | null} The seat that the reader has voted for. */
  seat: null,
  /** @type {string[]} The places that were tapped, the latest first. */
  tapped: [],
  saysUno: false,
  decision: "",
};

/** The page fills these in. */
export const page = {
  /** @type {Send} */
  request() {},
  redraw() {},
  isSending: () => false,
};

/** @param {Game} game */
export function isAwaited({ awaited, seat, view, isReplay }) {
  return seat !== null && awaited.includes(seat) && view.round_winner === null && !isReplay;
}

/** @param {Game} game */
export const canSayUno = (game) => Object.values(game.plays).flat().some(({ action }) => action.uno);

/**
 * Forget what no longer applies.
 * @param {Game} game
 */
export function follow(game) {
  const decision = `${game.game} ${game.view.decision}`;
  if (decision !== choosing.decision) Object.assign(choosing, { card: null, seat: null, decision });
  if (choosing.card && !offersFor(choosing.card.face, game).length) choosing.card = null;
  choosing.saysUno &&= canSayUno(game);
}

/** @param {Offer} offer */
export const chosenFace = ({ action }) => /** @type {{card?: string} | undefined} */ (action.choice)?.card;

/**
 * A choice among cards is made in the hand only if they are all there.
 * @param {Game} game
 */
export function choicesInHand({ moves, view }) {
  const choices = moves.filter(chosenFace);
  return choices.every((offer) => facesOf(view.hand).includes(String(chosenFace(offer)))) ? choices : [];
}

/** @param {Game} game */
export const choicesOfSeats = ({ moves }) => moves.filter(({ action }) => typeof action.choice === "number");

/**
 * The ways to use a card of the hand. Where a play is offered with and without UNO, the switch decides.
 * @type {(face: string, game: Game) => Offer[]}
 */
export function offersFor(face, game) {
  const plays = Object.hasOwn(game.plays, face) ? game.plays[face] : [];
  const asSwitched = plays.filter(({ action }) => action.uno === choosing.saysUno);
  const choices = choicesInHand(game).filter((offer) => chosenFace(offer) === face);
  return [...(asSwitched.length ? asSwitched : plays), ...choices];
}

/** @param {Offer} offer */
export function press({ action, token }) {
  if (typeof action.choice === "number" && !page.isSending()) choosing.seat = action.choice;
  page.request({ type: "press", token });
  hideTip();
  putBack();
}

/** Put a card that waits for its colour back into the hand. */
export function putBack() {
  const key = choosing.card?.key;
  choosing.card = null;
  page.redraw();
  const place = key && document.querySelector(`#hand [data-key="${CSS.escape(key)}"]`);
  if (place instanceof HTMLElement) place.focus();
}
