// The players round the table. A seat is a button: it picks that player, or else tells more about them.

import { card, facesOf } from "./cards.js";
import { choicesOfSeats, press } from "./choosing.js";
import { $, element, update } from "./dom.js";
import { ring, teamOf } from "./ring.js";
import { stampAt } from "./story.js";
import { showTip } from "./tip.js";
import { words } from "./words.js";

const LARGEST_FAN = 12;
const CROWD = 7;
const LONG_NAME = 10;
const smallScreen = matchMedia("(max-width: 760px), (max-height: 520px)");

/** @param {Game} game */
export function drawSeats(game) {
  const { length } = game.seats;
  const [own, ...others] = game.seats.map((_, index) => seatButton(((game.seat ?? 0) + index) % length, game));
  $("seats").classList.toggle("crowded", length >= CROWD);
  update($("seats"), ring(others, smallScreen.matches ? 5 : 9));
  update($("own-seat"), [own]);
}

/** @type {(seat: number, game: Game) => HTMLElement} */
function seatButton(seat, game) {
  const { view } = game;
  const { short, notes } = game.seats[seat];
  const offer = choicesOfSeats(game).find(({ action }) => action.choice === seat);
  const badges = game.badges.filter((badge) => badge.seat === seat);
  const [size, stamp] = [view.hand_sizes[seat], stampAt(seat)];
  const attributes = {
    "data-key": `seat ${seat}`,
    "data-seat": seat,
    "data-means": offer?.label ?? "tip",
    "aria-label": offer?.label,
    "aria-current": game.awaited.includes(seat),
    "aria-pressed": game.picked.includes(String(seat)) || null,
    ...teamOf(view.teams, seat),
    onclick: () => (offer ? press(offer) : showTip({ seat }, game)),
  };
  return element(
    `button.seat.${offer ? "pickable" : ""}.${view.in_play.includes(seat) ? "" : "out"}`,
    attributes,
    fan(seat, game),
    element(
      "span.plate",
      {},
      element(`bdi.name.${short.length > LONG_NAME ? "long" : ""}`, {}, short),
      element(
        "span.facts",
        {},
        element(`b.count.${size === 1 ? "last" : ""}`, {}, String(size)),
        ...badges.map(({ sign, text }) => element("b.badge", { role: "img", "aria-label": text, title: text }, sign)),
        ...notes.map((note) => element("small", {}, note)),
      ),
    ),
    stamp && element("b.stamp", { "data-key": `stamp ${stamp.id}`, "aria-hidden": true }, stamp.sign),
  );
}

/**
 * What the rules let the reader see of a hand: its faces, its other sides, or plain backs.
 * @type {(seat: number, game: Game) => HTMLElement}
 */
function fan(seat, game) {
  const { hands, backs, hand_sizes: sizes } = game.view;
  const seen = facesOf(hands[seat] ?? backs[seat]);
  const faces = seen.length ? seen : Array(Math.min(sizes[seat], LARGEST_FAN)).fill(undefined);
  const areBacks = !hands[seat] && seen.length > 0;
  return element(
    `span.fan.${seen.length ? "open" : ""}.${areBacks ? "other-side" : ""}`,
    { "--count": faces.length, "aria-hidden": true },
    ...faces.map((face, index) => card(face, game, { "--index": index })),
    areBacks && element("small.tag", {}, words.backs),
  );
}
