// A finished game, stepped through on the table with every hand shown, or downloaded.

import { page } from "./choosing.js";
import { credentials, table } from "./connection.js";
import { $, element, field, notice } from "./dom.js";
import { fly } from "./flights.js";
import { clearStory, hear } from "./story.js";
import { inLanguage, words } from "./words.js";

const NO_MOVES = { plays: {}, moves: [], why_not: {}, costs: {}, picked: [], picks_left: 0, is_race: false, labels: {} };

/** @type {Game | null} The step that is on the table. */
export let replayed = null;
/** @type {string | undefined} The reader sits at the bottom, if that name played. */
let reader;
/** @type {number | null} */
let number = null;

/** @param {Lobby | Game} picture */
export function followTable(picture) {
  if (picture.seat !== null) reader = picture.seats[picture.seat].name;
  if (number !== null && picture.view && !picture.view.is_over) stop(); // the next game has begun
}

function stop() {
  number = replayed = null;
  clearStory();
}

/** @type {(what: string, use: (response: Response) => Promise<void>) => Promise<void>} */
async function ask(what, use) {
  try {
    const path = inLanguage(`/api/tables/${table}/games/${number}/${what}`);
    const response = await fetch(path, { method: "POST", body: credentials() });
    if (response.ok) await use(response);
    else notice((await response.json()).error);
  } catch {
    notice(words.unavailable);
  }
}

/** @param {number} step */
async function show(step) {
  field("step").value = String(step);
  const [game, wanted] = [number, field("step").value]; // the slider keeps it in range
  await ask(`steps/${wanted}`, async (response) => {
    /** @type {Game & {hands: string[][], last_step: number}} */
    const seen = await response.json();
    if (game !== number || field("step").value !== wanted) return; // the reader has moved on
    const isNext = replayed?.view.tick === seen.view.tick - 1;
    const seat = Math.max(0, seen.view.players.indexOf(String(reader)));
    const hands = seen.hands.map((hand) => hand.map((card) => ({ card })));
    const view = { ...seen.view, hands, hand: hands[seat] };
    replayed = Object.assign(seen, NO_MOVES, { view, seat, game, isReplay: true });
    field("step").max = String(seen.last_step);
    $("step-number").textContent = `${wanted} / ${seen.last_step}`;
    clearStory();
    hear(replayed, page.redraw);
    page.redraw();
    if (isNext) fly(replayed);
  });
}

/** @param {number} game */
export function replayButton(game) {
  const onclick = async () => {
    number = game;
    await show(0);
    $("next").focus();
  };
  return element("button.quiet", { "data-key": `replay ${game}`, onclick }, words.replay.replace("{number}", String(game)));
}

$("step").oninput = () => show(field("step").valueAsNumber);
$("previous").onclick = () => show(field("step").valueAsNumber - 1);
$("next").onclick = () => show(field("step").valueAsNumber + 1);
$("close-replay").onclick = () => {
  stop();
  page.redraw();
};
$("download").onclick = () => ask("record", async (response) => {
  element("a", { href: URL.createObjectURL(await response.blob()), download: `uno-game-${number}.json` }).click();
});
