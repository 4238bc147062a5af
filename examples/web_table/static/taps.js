// Drops the clicks that nobody meant: the second half of a double tap, and a tap on a control that
// has only just taken the place of another.

import { all } from "./dom.js";

const SETTLE_MS = 500;
const FINGER_PX = 24;
const CONTROLS = "main button";
const MAY_REPEAT = "form button, #add-bot, #replay button";

/** @type {{time: number, x: number, y: number, control: HTMLElement} | null} */
let last = null;
/** @type {{time: number, places: {means: string, box: DOMRect}[]}[]} */
let layouts = [];

/** @param {HTMLElement} control */
const meaning = (control) => control.dataset.means ?? control.dataset.key ?? control.id;
/** @type {(time: number, event: Event) => boolean} */
const isRecent = (time, event) => event.timeStamp - time < SETTLE_MS;
/** @type {(box: DOMRect, event: MouseEvent) => boolean} */
const covers = (box, { x, y }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** Call this before each redraw. */
export function rememberLayout() {
  const time = performance.now();
  const controls = all(CONTROLS).filter((control) => control.ariaDisabled !== "true" && meaning(control) !== "tip");
  const places = controls.map((control) => ({ means: meaning(control), box: control.getBoundingClientRect() }));
  layouts = [...layouts.filter((layout) => time - layout.time < SETTLE_MS), { time, places }];
}

/** @type {(event: MouseEvent, control: HTMLElement) => boolean} */
function isRepeat(event, control) {
  if (!last || !isRecent(last.time, event)) return false;
  const isNear = event.detail > 0 && Math.hypot(event.x - last.x, event.y - last.y) < FINGER_PX;
  return isNear || control === last.control;
}

/** @type {(event: MouseEvent, control: HTMLElement) => boolean} */
function wasForAnother(event, control) {
  if (event.detail === 0) return false; // a key goes to the focus, wherever that is drawn
  const places = layouts.filter(({ time }) => isRecent(time, event)).flatMap((layout) => layout.places);
  return places.some(({ means, box }) => covers(box, event) && means !== meaning(control));
}

document.addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!(control instanceof HTMLElement) || control.matches(MAY_REPEAT)) return;
  if (isRepeat(event, control) || wasForAnother(event, control)) event.stopPropagation();
  else last = { time: event.timeStamp, x: event.x, y: event.y, control };
}, { capture: true });

// A held Enter would press one control after another.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
