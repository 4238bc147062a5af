// The reader's own cards. A played card leaves a gap, so that no other slides under the finger.

import { card, facesOf } from "./cards.js";
import { choosing, isAwaited, offersFor, page, press, putBack, togglePick } from "./choosing.js";
import { $, element, update } from "./dom.js";
import { showTip } from "./tip.js";

/** @typedef {import("./choosing.js").Place} Place */

const GAP_MS = 700;
const HOLD_MS = 500;
const HEIGHT_BY_WIDTH = 1.5;
const LEAST_SHOWN = 0.62; // of a card's width and height, where others overlap it
const BEST_SHOWN = 0.8;
const EASY_WIDTH = 62; // a card shrinks to this before it overlaps more than is best
const MARGIN = 16;

/** @type {Place[]} */
let places = [];
/** @type {Game} */
let shown;
let [tidying, holding, wasHeld] = [0, 0, false];

/** @param {Game} game */
export function drawHand(game) {
  const { view, seat } = game;
  shown = game;
  $("hand").hidden = seat === null || view.left.includes(seat) || game.standings.length > 0;
  // At a prompt about something else, such as a colour, the whole hand stays bright.
  const isAboutCards = game.moves.some(({ action }) => action.type === "Draw") || view.hand.some(({ card }) => offersFor(card, game).length);
  $("hand").classList.toggle("choosing", isAwaited(game) && isAboutCards);
  place(facesOf(view.hand));
  if (game.isReplay || $("hand").hidden) closeGaps();
  // The hand closes up soon after a move, but not while its player is choosing.
  if (!tidying && !isAwaited(game) && places.some(({ isGap }) => isGap)) tidying = setTimeout(tidy, GAP_MS);
  const picked = picks(game.picked);
  update($("hand"), places.map((one) => handCard(one, picked.includes(one), game)));
  fit();
}

function tidy() {
  tidying = 0;
  if (isAwaited(shown)) return;
  closeGaps();
  page.redraw();
}

function closeGaps() {
  places = places.filter(({ isGap }) => !isGap);
}

/** Of two equal cards, the one that was tapped is the one that is picked, or goes. */
function tappedFirst() {
  /** @param {Place} one */
  const age = ({ key }) => (choosing.tapped.includes(key) ? choosing.tapped.indexOf(key) : choosing.tapped.length);
  return places.filter(({ isGap }) => !isGap).sort((a, b) => age(a) - age(b));
}

/**
 * Find a place for each face, and take that face out of the list.
 * @type {(faces: string[], candidates: Place[]) => Place[]}
 */
const claim = (faces, candidates) => candidates.filter(({ face }) => faces.includes(face) && faces.splice(faces.indexOf(face), 1));

/** @param {string[]} faces */
const picks = (faces) => claim([...faces], tappedFirst());

/** @param {string[]} faces */
function place(faces) {
  const unplaced = [...faces];
  const kept = claim(unplaced, tappedFirst().reverse());
  for (const one of places) one.isGap = !kept.includes(one);
  if (unplaced.length) places = faces.map((face, index) => ({ face, key: `${face}/${index - faces.indexOf(face)}` }));
}

/** The hand's box keeps its size. Its cards overlap, and then shrink until all are in it. */
function fit() {
  const [across, down] = [$("hand").clientWidth - MARGIN, $("hand").clientHeight - MARGIN];
  /** @type {(room: number, size: number) => number} */
  const most = (room, size) => Math.max(0, Math.floor((room - size) / (size * LEAST_SHOWN)) + 1);
  const inOneRow = Math.floor(across / (1 + BEST_SHOWN * (places.length - 1)));
  let width = Math.min($("top").offsetWidth, Math.max(inOneRow, EASY_WIDTH));
  while (width > 30 && most(across, width) * most(down, width * HEIGHT_BY_WIDTH) < places.length) width -= 1;
  const rows = Math.ceil(places.length / Math.max(1, most(across, width))) || 1;
  const columns = Math.ceil(places.length / rows) || 1;
  /** @type {(room: number, size: number, count: number) => number} */
  const step = (room, size, count) => (count > 1 ? Math.min(size + 6, Math.max(size * LEAST_SHOWN, (room - size) / (count - 1))) : size);
  const sizes = { width, across: step(across, width, columns), down: step(down, width * HEIGHT_BY_WIDTH, rows) };
  for (const [name, size] of Object.entries(sizes)) $("hand").style.setProperty(`--${name}`, `${size}px`);
  $("hand").style.setProperty("--columns", String(columns));
}

/** @type {(one: Place, isPicked: boolean, game: Game) => HTMLElement} */
function handCard(one, isPicked, game) {
  const { face, key, isGap } = one;
  if (isGap) return element("button.gap", { "data-key": key, "data-was": face, "aria-disabled": true, "aria-label": "–", tabindex: -1 });
  const offers = isPicked ? [] : offersFor(face, game);
  const { name, help } = game.cards[face];
  const cost = game.costs[face];
  const isMarked = isPicked || choosing.picks.some((pick) => pick.key === key);
  const onclick = () => {
    if (wasHeld) return;
    if (!offers.length) return explain(face);
    choosing.tapped = [key, ...choosing.tapped.slice(0, places.length)];
    if (choosing.card?.key === key) return putBack();
    if (game.picks_left > 1) return togglePick(one, game);
    if (offers.length === 1) return press(offers[0]);
    choosing.card = one;
    page.redraw();
    $("choices").focus(); // not a colour, or a second Enter would name it
  };
  const attributes = {
    "data-key": key,
    "data-card": face,
    "aria-label": name,
    "aria-disabled": !offers.length,
    "aria-pressed": isMarked || null,
    "aria-expanded": offers.length > 1 ? choosing.card?.key === key : null,
    title: [cost ?? (offers.length ? "" : game.why_not[face]), name, help].filter(Boolean).join("\n"),
    onclick,
  };
  const mark = isMarked ? element("b.mark", {}, "✓") : cost && element("b.mark.cost", {}, "!");
  return element("button", attributes, card(face, game), mark);
}

/** @param {string | undefined} face */
function explain(face) {
  if (face) showTip({ face, isInHand: true }, shown);
}

/** @param {Event} event */
const faceAt = ({ target }) => /** @type {HTMLElement} */ (target).closest("button")?.dataset.card;

/**
 * A long press explains a card without playing it. So does the keyboard's focus.
 * @param {Event} event
 */
function hold(event) {
  event.preventDefault();
  wasHeld = true;
  explain(faceAt(event));
}

$("hand").onpointerdown = (event) => {
  wasHeld = false;
  holding = setTimeout(hold, HOLD_MS, event);
};
$("hand").onpointerup = $("hand").onpointercancel = $("hand").onpointerleave = () => clearTimeout(holding);
$("hand").oncontextmenu = hold;
$("hand").onkeydown = () => {
  wasHeld = false;
};
$("hand").addEventListener("keyup", (event) => event.key === "Tab" && explain(faceAt(event)));
