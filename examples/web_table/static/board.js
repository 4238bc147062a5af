// What there is to look at: the players, the piles, the log, shown cards and the help.

import { card, colorName, paint } from "./cards.js";
import { $, element, setText, update } from "./dom.js";

const LOG_LINES = 200;
let told = null; // the step whose lines are in the log

export function drawBoard(picture) {
  const { view } = picture;
  Object.assign($("game").dataset, { game: picture.game, tick: view.tick, phase: view.phase });
  $("seats").replaceChildren(...picture.seats.map((_, seat) => seatTile(seat, picture)));
  const acting = $("seats").querySelector("[aria-current=true]");
  requestAnimationFrame(() => acting?.scrollIntoView({ block: "nearest", inline: "center" }));
  $("fans").replaceChildren(...picture.seats.map((_, seat) => fanRow(seat, picture)));
  drawPiles(picture);
  setText($("memory"), picture.memory);
  // The seats stand in one row, from right to left, so that the next player is where the arrow and the log say.
  setText($("direction"), `${view.direction > 0 ? "←" : "→"} ${picture.direction}`);
  if (told?.game !== picture.game) {
    $("log").replaceChildren();
    dismiss();
  }
  if (told?.game !== picture.game || told.tick < view.tick) tell(picture);
  told = { game: picture.game, tick: view.tick };
}

function seatTile(seat, picture) {
  const { view } = picture;
  const { label, notes } = picture.seats[seat];
  const isActing = picture.awaited.includes(seat);
  const tile = element(
    "li",
    view.in_play.includes(seat) || view.round_winner !== null ? "" : "out",
    element("b", "name", element("bdi", "", label)),
    element("span", "facts", element("b", "count", view.hand_sizes[seat]), " ", notes.join(" · ")),
  );
  tile.ariaCurrent = String(isActing);
  return tile;
}

// What the rules let this seat see of another's hand.
function fanRow(seat, picture) {
  const { view } = picture;
  const shown = seat === view.seat ? [] : view.hands[seat] ?? view.backs[seat];
  const fan = element("div", "fan", ...shown.map((face) => card(face.card, picture)));
  return shown.length ? element("li", "", element("bdi", "name", picture.seats[seat].name), fan) : "";
}

function drawPiles(picture) {
  const { draw_pile_back: back, draw_pile_size: size, top, color } = picture.view;
  $("draw-pile").replaceChildren(back ? card(back.card, picture) : element("div", "card back"));
  $("draw-size").textContent = size;
  const face = card(top.card, picture, "button");
  face.dataset.key = "top";
  face.onclick = () => showTip(top.card, picture);
  update($("top"), [face]);
  $("color").replaceChildren(color ? paint(element("b", "chip", colorName(color, picture)), color, picture) : "");
}

function tell(picture) {
  $("log").append(...picture.lines.map((line) => element("li", "", line)));
  while ($("log").children.length > LOG_LINES) $("log").firstChild.remove();
  $("log").scrollTop = $("log").scrollHeight;
  if (!picture.reveals.length) return;
  const lines = picture.reveals.map(({ caption, cards }) => {
    const fan = element("div", "fan", ...cards.map((face) => card(face, picture)));
    return element("div", cards.length ? "shown" : "verdict", caption, fan);
  });
  $("revealed").prepend(...lines);
  $("reveal").hidden = false;
}

function dismiss() {
  if (document.activeElement === $("dismiss")) $("choices").focus();
  $("revealed").replaceChildren();
  $("reveal").hidden = true;
}

export function showTip(face, picture, why = "") {
  const { name, help } = picture.cards[face];
  $("tip").replaceChildren(element("strong", "", why), element("b", "", name), help);
}

export function hideTip() {
  $("tip").replaceChildren();
}

export function showHelp(picture) {
  const rules = picture.summary.map((line) => element("p", "", line));
  const cards = picture.deck.map((face) => {
    const { kind, help } = picture.cards[face];
    return element("div", "entry", card(face, picture), element("p", "", element("b", "", kind), help));
  });
  $("help-text").replaceChildren(...rules, ...cards);
  $("help").showModal();
}

$("dismiss").onclick = dismiss;
$("tip").onclick = hideTip;
