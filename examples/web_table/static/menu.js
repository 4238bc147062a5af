// The lobby's menu. The server checks each change at once, and what it has to say stands beside that box.

import { page } from "./choosing.js";
import { $, all, element, update } from "./dom.js";

/** @param {MenuEntry} entry */
const isRule = ({ box }) => box.startsWith("house_rule ");
/** @param {MenuEntry} entry */
const chosenIndex = ({ choices }) => choices.findIndex(([, , isChosen]) => isChosen);

/** @type {(picture: Lobby, clash: Refusal | null) => void} */
export function drawMenu({ menu, seat, side_effects: effects }, clash) {
  /** @type {(entry: MenuEntry) => HTMLElement} */
  function row(entry) {
    const { box, title, about } = entry;
    const attributes = { "data-box": box, disabled: seat === null };
    const name = element("b", {}, title);
    const parts = isRule(entry) ? [checkbox(entry, attributes), name] : [name, list(entry, attributes)];
    const said = clash?.box === box ? [clash.error] : effects?.box === box ? effects.lines : [];
    const remark = element("strong.clash", { role: "alert" }, ...said.map((line) => element("span", {}, line)));
    const label = element(isRule(entry) ? "label.rule" : "label", {}, ...parts, remark, element("small", {}, about));
    return element("div.box", { "data-key": box }, label, ...menu.filter(({ under }) => under === box).map(row));
  }

  update($("settings"), menu.filter((entry) => !isRule(entry) && !entry.under).map(row));
  update($("rule-list"), menu.filter(isRule).map(row));
  for (const select of /** @type {HTMLSelectElement[]} */ (all("select[data-box]"))) {
    const entry = menu.find(({ box }) => box === select.dataset.box);
    if (entry && select.selectedIndex !== chosenIndex(entry)) select.selectedIndex = chosenIndex(entry);
  }
}

/** @type {(entry: MenuEntry, attributes: object) => HTMLElement} */
function checkbox(entry, attributes) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => page.request({ type: "set", box: entry.box, value: target.checked });
  return element("input", { type: "checkbox", checked: entry.choices[chosenIndex(entry)][0], onchange, ...attributes });
}

/** @type {(entry: MenuEntry, attributes: object) => HTMLElement} */
function list({ box, choices }, attributes) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => page.request({ type: "set", box, value: choices[target.selectedIndex][0] });
  return element("select", { onchange, ...attributes }, ...choices.map(([, label]) => element("option", {}, label)));
}
