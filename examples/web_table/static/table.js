// The page knows no rules and no words: it draws the picture that the server sends, and sends back requests.

import { drawBoard, hideTip, showHelp } from "./board.js";
import { connect, table } from "./connection.js";
import { drawControls } from "./controls.js";
import { $, notice } from "./dom.js";
import { drawLobby, offerNewTable, offerSeat, tokenKey } from "./lobby.js";
import { drawMenu } from "./menu.js";
import { drawResult } from "./replay.js";
import { rememberLayout } from "./taps.js";
import { words } from "./words.js";

let send, picture, deadline;
let away = [];
let unanswered = null; // the tick at which a move was sent that is still on its way

// What the page has told its reader stays until they act.
function request(message) {
  const isMove = message.type === "press";
  if (picture.offline || (isMove && unanswered !== null)) return;
  if (isMove) unanswered = picture.view.tick;
  notice("");
  hideTip();
  send({ ...message, game: picture.game });
}

function onMessage(message) {
  if (message.type === "pong") return onPong(message.away ?? []);
  if (!picture || picture.offline) notice(unanswered !== null && unanswered === message.view?.tick ? words.lost_move : "");
  if (picture?.warning && !message.warning && message.type === "table") notice("");
  unanswered = null;
  rememberLayout();
  if (message.box && picture.menu) return drawMenu(picture, message, request);
  if (message.error ?? message.warning) notice(message.error ?? message.warning);
  if (message.type !== "table") return;
  picture = message;
  deadline = message.seconds === null ? null : performance.now() + 1000 * message.seconds;
  draw();
}

function onPong(names) {
  if (names.join("\n") === away.join("\n")) return;
  away = names;
  rememberLayout();
  if (picture && !picture.view) drawLobby(picture, away, request);
}

function onLost() {
  notice(words.offline);
  if (!picture) return;
  picture = { ...picture, offline: true, plays: {}, moves: [], why_not: {} };
  deadline = null;
  draw();
}

function draw() {
  const { view } = picture;
  $("rules").textContent = picture.title;
  $("goal").textContent = picture.goal;
  $("open-help").hidden = false;
  $("join").hidden = picture.is_member;
  $("leave").hidden = !picture.is_member;
  $("back").hidden = !picture.has_stand_in;
  drawStop(picture.stop);
  drawResult(picture);
  $("lobby").hidden = Boolean(view);
  $("game").hidden = !view;
  for (const button of document.querySelectorAll(".online")) button.disabled = Boolean(picture.offline);
  if (view) {
    drawBoard(picture);
    drawControls(picture, request, () => unanswered !== null);
    drawClock();
  } else {
    drawLobby(picture, away, request);
    drawMenu(picture, null, request);
  }
}

function drawStop(stop) {
  $("stop").hidden = !stop;
  const tally = stop?.votes.length ? ` (${stop.votes.length}/${stop.needed})` : "";
  $("leave").textContent = tally ? words.stop + tally : words.leave;
  $("stop").textContent = (stop?.has_voted ? words.play_on : words.stop) + tally;
  $("stop").onclick = () => request({ type: stop.has_voted ? "play_on" : "stop" });
}

function drawClock() {
  const count = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  $("clock").textContent = deadline ? words.seconds.replace("{count}", count) : "";
}

if (table) {
  const hello = () => ({ token: localStorage.getItem(tokenKey(table)) });
  send = connect(`/api/tables/${table}/socket`, hello, onMessage, onLost);
  offerSeat(table);
  $("leave").onclick = () => $("leaving").showModal();
  $("really-leave").onclick = () => request({ type: "leave" });
  $("back").onclick = () => request({ type: "back" });
  $("open-help").onclick = () => showHelp(picture);
  setInterval(drawClock, 500);
} else {
  offerNewTable();
}
