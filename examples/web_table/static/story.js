// What has just happened: headlines under the piles, their signs at the seats, and the latest lines.

import { spread } from "./cards.js";
import { $, element, setText, update } from "./dom.js";

const BRIEF_MS = 3000;
const LASTING_MS = 9000;
const MOST_HEADLINES = 3;
const MOST_LINES = 3;
const FEW_BADGES = 2;

/** @type {(Headline & {id: number, since: number, step: Game})[]} */
let headlines = [];
/** @type {string[]} */
let recent = [];
let count = 0;

export function clearStory() {
  headlines = [];
  recent = [];
}

/**
 * Take in one step.
 * @param {Game} game
 * @param {() => void} redraw It is called when a headline's time is up.
 */
export function hear(game, redraw) {
  recent = [...recent, ...game.lines].slice(-MOST_LINES);
  const fresh = [...game.headlines, ...shownCards(game)].filter(({ text }) => text !== game.outcome);
  if (!fresh.length) return;
  headlines = headlines.filter((old) => !fresh.some(({ text }) => text === old.text));
  headlines.push(...fresh.map((one) => ({ ...one, id: ++count, since: performance.now(), step: game })));
  for (const delay of [BRIEF_MS, LASTING_MS]) setTimeout(redraw, delay + 20);
}

/**
 * Where several players show cards at once, there is room only for each one's name.
 * @type {(game: Game) => Headline[]}
 */
function shownCards({ reveals, seats }) {
  return [...new Set(reveals.map(({ seat }) => seat))].map((seat) => ({
    text: reveals.length > 1 ? seats[seat].short : reveals[0].caption,
    cards: reveals.filter((one) => one.seat === seat).flatMap(({ cards }) => cards),
    seat: null,
    sign: "",
    lasts: true,
  }));
}

/** @param {{since: number}} headline */
const ageOf = ({ since }) => performance.now() - since;

/** @param {number} seat */
export const stampAt = (seat) => headlines.findLast((one) => one.seat === seat && one.sign && ageOf(one) < BRIEF_MS);

/** @param {Game["badges"][number]} badge */
export const inWords = ({ sign, text }) => (text.includes(sign) ? text : `${sign} ${text}`);

/**
 * The latest result is shown whole. Any room that is left goes to other results, and then to brief headlines.
 * @param {Game} game
 */
function mostImportant(game) {
  const current = headlines.filter(({ step }) => !game.standings.length || step.view.tick === game.view.tick);
  const latest = current.findLast(({ lasts }) => lasts)?.step;
  const whole = current.filter(({ lasts, step }) => lasts && step === latest);
  return current.toSorted((a, b) => Number(a.lasts) - Number(b.lasts)).slice(-Math.max(MOST_HEADLINES, whole.length));
}

/** @param {Game} game */
export function drawStory(game) {
  headlines = headlines.filter((one) => game.isReplay || ageOf(one) < (one.lasts ? LASTING_MS : BRIEF_MS));
  const chosen = mostImportant(game);
  update($("headlines"), headlines.filter((one) => chosen.includes(one)).map(({ id, sign, text, lasts, cards, step }) =>
    element(
      `p.headline.${lasts ? "lasting" : ""}.${step.view.tick < game.view.tick ? "earlier" : ""}`,
      { "data-key": `headline ${id}` },
      sign && element("b.sign", {}, sign),
      element("span", {}, text),
      cards && spread(cards, step),
    ),
  ));
  const untold = recent.filter((line) => line !== game.outcome && !chosen.some(({ text }) => text.includes(line)));
  const isLatest = game.lines.includes(String(untold.at(-1)));
  const lines = untold.slice(Math.max(0, untold.length - Math.max(MOST_LINES - chosen.length, Number(isLatest))));
  update($("recent"), lines.map((line) => element("span", {}, `${line} `)));
  // Where many seats have badges, a tap on a seat explains the other players'.
  const badges = game.badges.filter(({ seat }) => game.badges.length <= FEW_BADGES || seat === null || seat === game.seat);
  setText($("memory"), game.standings.length ? "" : badges.map(inWords).join(" "));
}
