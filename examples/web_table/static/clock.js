// Whether it is the reader's turn, and the time that is left. The prompt and both drawers show it.

import { all, element, update } from "./dom.js";
import { words } from "./words.js";

const HURRY_SECONDS = 10;

/** @type {number | null} */
let deadline = null;
let isOwnTurn = false;

/** @type {(seconds: number | null, isAwaited: boolean) => void} */
export function setClock(seconds, isAwaited) {
  deadline = seconds === null ? null : performance.now() + 1000 * seconds;
  isOwnTurn = isAwaited;
}

export function drawClock() {
  const count = deadline === null ? null : Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  for (const target of all(".turn")) {
    update(target, [
      isOwnTurn && element("b", {}, words.your_turn),
      count !== null && element(`span.clock.${count <= HURRY_SECONDS ? "hurry" : ""}`, {}, words.seconds.replace("{count}", String(count))),
    ]);
  }
}

setInterval(drawClock, 500);
