// The two drawers: the log of all that happened, and the help. Screen readers hear the log as it grows.

import { card } from "./cards.js";
import { $, dialog, element } from "./dom.js";

const LOG_LINES = 500;
const SPOKEN_LINES = 30;

/** @type {(target: HTMLElement, most: number) => void} */
function trim(target, most) {
  while (target.children.length > most) target.firstChild?.remove();
}

/**
 * The log follows the game only while its reader is at the end.
 * @param {string[]} lines
 */
export function addToLog(lines) {
  const [log, isOpen] = [$("log"), dialog("log-drawer").open];
  const isAtEnd = isOpen && log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  log.append(...lines.map((line) => element("li", {}, line)));
  if (!isOpen || isAtEnd) trim(log, LOG_LINES);
  if (isAtEnd) log.scrollTop = log.scrollHeight;
  $("spoken").append(...lines.map((line) => element("p", {}, line)));
  trim($("spoken"), SPOKEN_LINES);
}

export function showLog() {
  dialog("log-drawer").showModal();
  $("log").scrollTop = $("log").scrollHeight;
}

/** @param {Edition} edition */
export function showHelp(edition) {
  const rules = edition.summary.map((line) => element("p", {}, line));
  const cards = edition.deck.map((face) => {
    const { kind, help } = edition.cards[face];
    return element("div.entry", {}, card(face, edition), element("p", {}, element("b", {}, kind), help));
  });
  $("help-text").replaceChildren(element("h2", {}, edition.title), ...rules, ...cards);
  dialog("help").showModal();
}

// A click beside a drawer lands on the dialog itself.
for (const drawer of [dialog("log-drawer"), dialog("help")]) {
  drawer.addEventListener("click", ({ target }) => target === drawer && drawer.close());
}
