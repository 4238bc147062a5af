// What there is to press. Every control sends back one of the moves that the server offered.

import { hideTip, showTip } from "./board.js";
import { card, colorName, paint } from "./cards.js";
import { $, element, setText, update } from "./dom.js";
import { closeGaps, placeCards } from "./hand.js";
import { rememberLayout } from "./taps.js";
import { words } from "./words.js";

const GAP_MS = 700;
const HOLD_MS = 500;
let picture, request, isSending, tidying;
let picking = null; // the place in the hand of a card that needs a colour
let tappedKey = null;
let saysUno = false;
let holding, wasHeld;

export function drawControls(next, send, hasSent) {
  if (next.game !== picture?.game || next.view.decision !== picture.view.decision) picking = null;
  if (picture && (isAwaited() || picture.view.hand.length !== next.view.hand.length)) {
    clearTimeout(tidying);
    tidying = setTimeout(tidy, GAP_MS);
  }
  [picture, request, isSending] = [next, send, hasSent];
  draw();
}

const isAwaited = () => picture.awaited.includes(picture.seat);

// The hand closes up soon after a move, but not while its player is choosing.
function tidy() {
  if (isAwaited()) return;
  closeGaps();
  draw();
}

function draw() {
  rememberLayout();
  const { view, seat } = picture;
  const canSayUno = Object.values(picture.plays).flat().some(({ action }) => action.uno);
  saysUno &&= canSayUno;
  if (picking && !offersFor(picking.face).length) picking = null;
  $("hand").hidden = seat === null || view.left.includes(seat);
  $("moves").hidden = view.is_over ? seat === null && !picture.is_member : $("hand").hidden;
  $("hand").classList.toggle("choosing", isAwaited() && view.round_winner === null);
  update($("hand"), placeCards(view.hand.map((face) => face.card), tappedKey).map(handCard));

  // The usual moves have fixed places, and stay there greyed. All others go among the choices.
  const rest = picture.moves.filter(({ action }) => !view.hand.some((face) => face.card === action.choice?.card));
  const take = (test) => {
    const index = rest.findIndex(({ action }) => test(action));
    return index < 0 ? null : rest.splice(index, 1)[0];
  };
  const ofType = (...types) => take((action) => types.includes(action.type));
  const again = view.is_over && button("pass", words.again, () => request({ type: "again" }));
  const call = ofType("CallUno");
  const caught = take(({ type, target }) => type === "Catch" && view.catchable.includes(target)) ?? ofType("Catch");
  update($("moves"), [
    moveButton(ofType("Draw"), "draw", picture.labels.draw),
    again || moveButton(ofType("Pass", "Accept", "Deal"), "pass", picture.labels.pass),
    call || !canSayUno ? moveButton(call, "uno", picture.labels.uno) : unoSwitch(),
    moveButton(caught, "catch", words.catch),
  ]);
  const cancel = Object.assign(button("cancel", words.cancel, stopPicking), { className: "quiet" });
  const change = Object.assign(button("lobby", words.change, () => request({ type: "lobby" })), { className: "quiet" });
  const others = view.is_over && !$("moves").hidden ? [change] : rest.map(choice);
  update($("choices"), picking ? [...offersFor(picking.face).map(choice), cancel] : others);
  setText($("question"), picture.offline ? words.offline : picking ? words.which : picture.question);
}

// A greyed button is aria-disabled, because a disabled one would lose the focus.
function button(key, label, onclick) {
  const made = Object.assign(element("button", "", label), { onclick });
  made.dataset.key = key;
  made.ariaDisabled = String(!onclick);
  return made;
}

function moveButton(offer, key, idleLabel) {
  const made = button(key, offer?.label ?? idleLabel, offer ? () => move(offer) : null);
  // Under some rules, a catch of someone who has just said UNO is still offered, and is punished.
  const isSafe = picture.view.catchable.includes(offer?.action.target);
  if (offer && key !== "uno") made.dataset.means = `${offer.label} ${isSafe}`;
  return made;
}

function unoSwitch() {
  const made = button("uno", `${saysUno ? "☑" : "☐"} ${picture.labels.uno}`, () => {
    saysUno = !saysUno;
    if (saysUno && isSending()) request({ type: "uno" }); // the card has left already, so the call follows it
    draw();
  });
  made.ariaPressed = String(saysUno);
  return made;
}

function choice(offer) {
  const { action, label } = offer;
  const color = action.type === "Play" ? action.color : action.choice;
  const made = moveButton(offer, label);
  if (typeof color !== "string" || !Object.hasOwn(picture.colors, color)) return made;
  Object.assign(made, { className: "chip", textContent: colorName(color, picture), ariaLabel: label });
  return paint(made, color, picture);
}

// The ways to use a card of the hand. Where a play is offered with and without UNO, the switch decides.
function offersFor(face) {
  const plays = Object.hasOwn(picture.plays, face) ? picture.plays[face] : [];
  const asSwitched = plays.filter(({ action }) => action.uno === saysUno);
  const choices = picture.moves.filter(({ action }) => action.choice?.card === face);
  return [...(asSwitched.length ? asSwitched : plays), ...choices];
}

function handCard(place) {
  const { face, key, isGap } = place;
  if (isGap) return Object.assign(button(key, "", null), { className: "card gap", tabIndex: -1, ariaLabel: "–" });
  const made = card(face, picture, "button");
  const offers = offersFor(face);
  made.dataset.key = key;
  made.ariaDisabled = String(!offers.length);
  if (offers.length > 1) made.ariaExpanded = String(picking?.key === key);
  if (!offers.length) made.title = `${picture.why_not[face] ?? ""}\n${made.title}`;
  made.onclick = () => {
    if (wasHeld) return;
    tappedKey = key;
    if (!offers.length) explain(face);
    else if (picking?.key === key) stopPicking();
    else if (offers.length > 1) startPicking(place);
    else move(offers[0]);
  };
  return made;
}

function explain(face) {
  showTip(face, picture, offersFor(face).length ? "" : picture.why_not[face]);
}

function startPicking(place) {
  picking = place;
  draw();
  $("choices").focus(); // not a colour, or a second Enter would name it
}

function stopPicking() {
  if (!picking) return;
  const { key } = picking;
  picking = null;
  draw();
  [...$("hand").children].find((child) => child.dataset.key === key)?.focus();
}

function move({ token }) {
  request({ type: "press", token });
  stopPicking();
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || $("help").open) return;
  stopPicking();
  hideTip();
});

// A long press, or the keyboard's focus, explains a card without playing it.
function hold(target) {
  wasHeld = true;
  if (target.dataset.card) explain(target.dataset.card);
}
$("hand").onpointerdown = ({ target }) => {
  wasHeld = false;
  holding = setTimeout(hold, HOLD_MS, target);
};
$("hand").onpointerup = $("hand").onpointercancel = $("hand").onpointerleave = () => clearTimeout(holding);
$("hand").addEventListener("keydown", () => (wasHeld = false));
$("hand").oncontextmenu = (event) => {
  event.preventDefault();
  hold(event.target);
};
$("hand").addEventListener("focusin", ({ target }) => {
  if (target.dataset.card && target.matches(":focus-visible")) explain(target.dataset.card);
});
