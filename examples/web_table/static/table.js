// The entry point. The page knows no rules and no words: it draws the picture that the server sends,
// and sends back requests.

import { isAwaited, page, putBack } from "./choosing.js";
import { drawClock, setClock } from "./clock.js";
import { connect, table } from "./connection.js";
import { $, all, dialog, notice } from "./dom.js";
import { addToLog, showHelp, showLog } from "./drawers.js";
import { fly } from "./flights.js";
import { offerNewTable, offerSeat } from "./forms.js";
import { drawGame } from "./game.js";
import { drawLobby } from "./lobby.js";
import { drawMenu } from "./menu.js";
import { followTable, replayed } from "./replay.js";
import { clearStory, hear } from "./story.js";
import { rememberLayout } from "./taps.js";
import { hideTip } from "./tip.js";
import { words } from "./words.js";

const MOST_STEPS_FLOWN = 3;
const REFUSAL_MS = 6000;

/** @type {Send} */
let send;
/** @type {Lobby | Game} */
let picture;
/** @type {Refusal | null} A choice in the lobby's menu that was refused. */
let clash = null;
/** @type {string[]} */
let away = [];
/** @type {number | null} The tick at which a move was sent that is still on its way. */
let unanswered = null;
/** @type {Game[]} The steps whose cards have yet to fly. */
let steps = [];
let isDrawDue = false;

/** @type {Send} */
function request(message) {
  const isMove = message.type === "press";
  if (picture.offline || (isMove && unanswered !== null)) return;
  if (isMove) unanswered = picture.view?.tick ?? null;
  if (message.type === "set" || message.type === "start") clash = null;
  notice("");
  send({ ...message, game: picture.game });
}

/** @param {Message} message */
function onMessage(message) {
  if (message.type === "pong") {
    if (String(message.away ?? []) === String(away)) return;
    away = message.away ?? [];
  } else {
    if (message.type === "table") onTable(message);
    else if (message.box) clash = message;
    else refuse(message);
    unanswered = null;
  }
  drawSoon();
}

/** @param {Refusal} refusal */
function refuse({ type, error }) {
  notice(error);
  if (type === "refused") setTimeout(() => $("notice").textContent === error && notice(picture?.warning ?? ""), REFUSAL_MS);
}

/** @param {Lobby | Game} next */
function onTable(next) {
  if (!picture || picture.offline) notice(unanswered !== null && unanswered === next.view?.tick ? words.lost_move : "");
  if (next.warning || picture?.warning) notice(next.warning ?? "");
  followTable(next);
  setClock(next.seconds, Boolean(next.view && isAwaited(next)));
  const before = picture?.game === next.game ? picture.view : undefined;
  if (next.view && (!before || before.tick < next.view.tick)) {
    if (!before) $("log").replaceChildren();
    if (before?.round !== next.view.round) clearStory();
    addToLog(next.lines);
    if (!replayed) hear(next, drawSoon);
    if (picture && !replayed && !document.hidden) steps.push(next);
  }
  picture = next;
}

function onLost() {
  notice(words.offline);
  if (!picture) return;
  picture = { ...picture, offline: true };
  if (picture.view) picture = { ...picture, plays: {}, moves: [], why_not: {}, costs: {} };
  setClock(null, false);
  drawSoon();
}

/** However many messages come in one frame, only the last is drawn. */
function drawSoon() {
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    draw();
  });
}

function draw() {
  if (!picture) return;
  rememberLayout();
  const shown = replayed ?? picture;
  $("rules").textContent = shown.title;
  $("goal").textContent = shown.goal;
  $("open-help").hidden = false;
  $("open-log").hidden = !picture.view || Boolean(replayed);
  $("join").hidden = picture.is_member;
  $("leave").hidden = !picture.is_member;
  $("back").hidden = !picture.has_stand_in;
  $("lobby").hidden = Boolean(shown.view);
  $("game").hidden = !shown.view;
  $("replay").hidden = !replayed;
  for (const button of all(".online")) button.toggleAttribute("disabled", Boolean(picture.offline));
  drawStop(picture);
  drawClock();
  if (shown.view) {
    drawGame(shown);
    // In a burst of moves nobody could follow the cards.
    if (steps.length <= MOST_STEPS_FLOWN) for (const step of steps) if (step.game === shown.game) fly(step);
  } else {
    drawLobby(shown, away);
    drawMenu(shown, clash);
  }
  steps = [];
}

/** @param {Picture} picture */
function drawStop({ stop }) {
  const tally = stop?.votes.length ? ` (${stop.votes.length}/${stop.needed})` : "";
  $("leave").textContent = tally ? words.stop + tally : words.leave;
  $("stop").hidden = !stop;
  $("stop").textContent = (stop?.has_voted ? words.play_on : words.stop) + tally;
  $("stop").onclick = () => request({ type: stop?.has_voted ? "play_on" : "stop" });
}

if (table) {
  Object.assign(page, { request, redraw: draw, isSending: () => unanswered !== null });
  send = connect(onMessage, onLost);
  offerSeat();
  $("leave").onclick = () => dialog("leaving").showModal();
  $("really-leave").onclick = () => request({ type: "leave" });
  $("back").onclick = () => request({ type: "back" });
  $("open-help").onclick = () => showHelp(replayed ?? picture);
  $("open-log").onclick = showLog;
  addEventListener("resize", drawSoon);
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || all("dialog[open]").length) return;
    hideTip();
    putBack();
  });
} else {
  offerNewTable();
}
