// The prompt and its buttons. Each sends back one of the moves that the server offered.

import { card, colorName, paint } from "./cards.js";
import { canSayUno, choicesInHand, choicesOfSeats, choosing, chosenFace, isAwaited, offersFor, page, press, putBack } from "./choosing.js";
import { $, element, setText, update } from "./dom.js";
import { replayButton } from "./replay.js";
import { words } from "./words.js";

/** @param {Game} game */
export function drawControls(game) {
  const { view, seat } = game;
  const isPlaying = view.is_over ? seat !== null || game.is_member : seat !== null && !view.left.includes(seat);
  $("moves").hidden = !isPlaying || Boolean(game.isReplay);
  $("status").classList.toggle("awaited", isAwaited(game));
  $("choices").classList.toggle("race", game.is_race);

  // The usual moves have fixed places, and stay there greyed. All others go among the choices.
  const elsewhere = [...choicesInHand(game), ...choicesOfSeats(game)];
  const rest = game.moves.filter((offer) => !elsewhere.includes(offer));
  /** @param {(action: Offer["action"]) => boolean} test */
  const take = (test) => {
    const index = rest.findIndex(({ action }) => test(action));
    return index < 0 ? undefined : rest.splice(index, 1)[0];
  };
  /** @param {string[]} types */
  const ofType = (...types) => take((action) => types.includes(action.type));
  const call = ofType("CallUno");
  const caught = take(({ type, target }) => type === "Catch" && view.catchable.includes(Number(target))) ?? ofType("Catch");
  const mayChallenge = rest.some(({ action }) => action.type === "Challenge"); // then Accept stands beside it
  const again = view.is_over && button("pass", words.again, () => page.request({ type: "again" }));
  update($("moves"), [
    moveButton(ofType("Draw"), "draw", game.labels.draw, game),
    again || moveButton(ofType("Pass", "Deal", mayChallenge ? "" : "Accept"), "pass", game.labels.pass, game),
    call || !canSayUno(game) ? moveButton(call, "uno", game.labels.uno, game) : unoSwitch(game),
    moveButton(caught, "catch", words.catch, game),
  ]);
  update($("choices"), choices(rest, game));
  setText($("question"), question(game));
  const costs = [...new Set(Object.values(game.costs))];
  update($("costs"), costs.map((cost) => element("span", {}, element("b.mark.cost", {}, "!"), ` ${cost} `)));
}

/** @param {Game} game */
function question(game) {
  if (game.offline) return words.offline;
  if (choosing.card) return words.which;
  if (choosing.picks.length && !choosing.sendingIn) {
    return words.picks.replace("{count}", String(game.picks_left - choosing.picks.length));
  }
  return choicesOfSeats(game).length ? `${game.question} ${words.pick_seat}` : game.question;
}

/** @type {(offers: Offer[], game: Game) => import("./dom.js").Child[]} */
function choices(offers, game) {
  if (choosing.card) {
    const colors = offersFor(choosing.card.face, game).map((offer) => choice(offer, game));
    return [...colors, element("button.quiet.round", { "data-key": "cancel", "aria-label": words.cancel, onclick: putBack }, "✕")];
  }
  if (!game.view.is_over || $("moves").hidden) return offers.map((offer) => choice(offer, game));
  const change = element("button.quiet", { "data-key": "lobby", onclick: () => page.request({ type: "lobby" }) }, words.change);
  return [change, game.records.includes(game.game) && replayButton(game.game)];
}

/**
 * A greyed button is aria-disabled, because a disabled one would lose the focus.
 * @type {(key: string, label: string, onclick?: () => void, attributes?: object) => HTMLElement}
 */
function button(key, label, onclick, attributes = {}) {
  return element("button", { "data-key": key, "aria-disabled": !onclick, onclick, ...attributes }, label);
}

/** @type {(offer: Offer | undefined, key: string, idleLabel: string, game: Game) => HTMLElement} */
function moveButton(offer, key, idleLabel, game) {
  if (!offer) return button(key, idleLabel);
  // Under some rules, a catch of someone who has just said UNO is still offered, and is punished.
  const isSafe = game.view.catchable.includes(Number(offer.action.target));
  return button(key, offer.label, () => press(offer), { "data-means": key === "uno" ? key : `${offer.label} ${isSafe}` });
}

/** @param {Game} game */
function unoSwitch(game) {
  const toggle = () => {
    choosing.saysUno = !choosing.saysUno;
    // If the card has left already, the call follows it.
    if (choosing.saysUno && page.isSending()) page.request({ type: "uno" });
    page.redraw();
  };
  return button("uno", `${choosing.saysUno ? "☑" : "☐"} ${game.labels.uno}`, toggle, { "aria-pressed": choosing.saysUno });
}

/** @type {(offer: Offer, game: Game) => HTMLElement} */
function choice(offer, game) {
  const { action, label, meaning } = offer;
  const [color, face] = [action.type === "Play" ? action.color : action.choice, chosenFace(offer)];
  const attributes = { "data-key": label, "aria-label": label, onclick: () => press(offer) };
  if (face) return element("button.pictured", attributes, card(face, game));
  if (typeof color === "string" && Object.hasOwn(game.colors, color)) {
    return element("button.chip", { ...attributes, ...paint(color, game) }, colorName(color, game));
  }
  const made = moveButton(offer, label, label, game);
  if (meaning) made.append(element("small", {}, meaning));
  return made;
}
