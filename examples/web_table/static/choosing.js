// What the reader has chosen so far, and which of the server's offers belong to a card or to a seat.

import { facesOf } from "./cards.js";
import { hideTip } from "./tip.js";

/** @typedef {{face: string, key: string, isGap?: boolean}} Place A card's place in the hand. */

export const choosing = {
  /** @type {Place | null} A card that still needs its colour. */
  card: null,
  /** @type {Place[]} Where several cards are asked for, they wait here until all are picked. */
  picks: [],
  /** @type {string | null} Once they are, the phase in which they are sent, one after the other. */
  sendingIn: null,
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
  if (decision !== choosing.decision) {
    Object.assign(choosing, { card: null, decision });
    sendPick(game);
  }
  if (choosing.card && !offersFor(choosing.card.face, game).length) choosing.card = null;
  choosing.saysUno &&= canSayUno(game);
}

/**
 * Pick a card, or put it back. The last pick sends them all.
 * @type {(place: Place, game: Game) => void}
 */
export function togglePick(place, game) {
  if (choosing.sendingIn) return;
  const others = choosing.picks.filter(({ key }) => key !== place.key);
  choosing.picks = others.length < choosing.picks.length ? others : [...others, place];
  if (choosing.picks.length === game.picks_left) {
    choosing.sendingIn = game.view.phase;
    sendPick(game);
  }
  page.redraw();
}

/** @param {Game} game */
function sendPick(game) {
  const next = choosing.sendingIn === game.view.phase ? choosing.picks.shift() : undefined;
  const offer = next && choicesInHand(game).find((one) => chosenFace(one) === next.face);
  if (offer) page.request({ type: "press", token: offer.token });
  else Object.assign(choosing, { picks: [], sendingIn: null });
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
export function press({ token }) {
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
