// Cards in the air. The table is drawn in its true state first, and these copies fly over it.
// They take no taps and nothing waits for them, so the screen never falls behind the game.

import { card, facesOf } from "./cards.js";
import { $, all } from "./dom.js";

const FLIGHT_MS = 380;
const APART_MS = 110;
const LAST_START_MS = 600;
const MOST_OF_A_MOVE = 5;
const MOST_IN_THE_AIR = 40;
const AT_A_SEAT = 0.4; // of a pile's size
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Game} game */
export function fly(game) {
  if (stillness.matches || $("flights").children.length > MOST_IN_THE_AIR) return;
  const moves = /** @type {CardsMoved[]} */ (game.view.events.filter(({ type }) => type === "CardsMoved"));
  const most = Math.min(MOST_OF_A_MOVE, Math.ceil(MOST_IN_THE_AIR / moves.length));
  const flights = moves.flatMap((move) => {
    const faces = move.cards ? facesOf(move.cards) : Array(move.count).fill(undefined);
    return faces.slice(-most).map((face) => ({
      face,
      from: pose(spot(move.source, "was", face, game)),
      goal: spot(move.target, "card", face, game),
    }));
  }).map((flight) => ({ ...flight, to: pose(flight.goal) }));
  const apart = Math.min(APART_MS, LAST_START_MS / flights.length);
  flights.forEach(({ face, from, to, goal }, index) => {
    const [copy, delay] = [card(face, game), index * apart];
    $("flights").append(copy);
    const flight = copy.animate([from, to], { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.3, .1, .2, 1)" });
    flight.onfinish = flight.oncancel = () => copy.remove();
    if (face && goal.dataset.face === face) goal.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
  });
}

/**
 * The element that stands for a place. In the reader's hand that is the card itself, or the gap that it left.
 * @type {(place: CardsMoved["source"], key: string, face: string | undefined, game: Game) => HTMLElement}
 */
function spot(place, key, face, game) {
  if (place === "discard") return $("top");
  if (place === "draw") return all("#draw-pile .card")[0];
  if (place === "aside") return $("story");
  if (place !== game.seat || $("hand").hidden) return all(`#game [data-seat="${place}"]`)[0];
  const held = all("#hand button").findLast((one) => one.dataset[key] === face);
  return (face && (held?.querySelector("i") ?? held)) || $("hand");
}

/** @param {HTMLElement} target */
function pose(target) {
  const { x, y, width, height } = target.getBoundingClientRect();
  const inHand = target.closest("#hand") && all("#hand .card")[0];
  const isCard = inHand || target.matches(".card");
  const scale = isCard ? (inHand || target).offsetWidth / $("top").offsetWidth : AT_A_SEAT;
  return { opacity: 1, transform: `translate(${x + width / 2}px, ${y + height / 2}px) rotate(${isCard ? 0 : -20}deg) scale(${scale})` };
}
