// The lobby's menu. The server checks each change at once, and a clash is explained beside its box.

import { $, element } from "./dom.js";

export function drawMenu({ menu, seat }, clash, request) {
  const focused = document.activeElement.dataset.box;
  const rows = menu.map((entry) => {
    const isRule = entry.box.startsWith("house_rule ");
    const control = isRule ? checkbox(entry, request) : list(entry, request);
    control.dataset.box = entry.box;
    control.disabled = seat === null;
    const why = element("strong", "clash", clash?.box === entry.box ? clash.error : "");
    why.role = "alert";
    const parts = [element("b", "", entry.title), control];
    return element("label", isRule ? "rule" : "", ...(isRule ? parts.reverse() : parts), why, element("small", "", entry.about));
  });
  $("settings").replaceChildren(...rows.filter((row) => !row.className));
  $("rule-list").replaceChildren(...rows.filter((row) => row.className));
  if (focused) document.querySelector(`[data-box="${CSS.escape(focused)}"]`)?.focus();
}

// A choice is its value, its label, and whether it is in force.
function checkbox({ box, choices }, request) {
  const [isOn] = choices.find(([, , isChosen]) => isChosen);
  const made = Object.assign(element("input", ""), { type: "checkbox", checked: isOn });
  made.onchange = () => request({ type: "set", box, value: made.checked });
  return made;
}

function list({ box, choices }, request) {
  const made = element("select", "", ...choices.map(([, label, isChosen]) => new Option(label, label, false, isChosen)));
  made.onchange = () => request({ type: "set", box, value: choices[made.selectedIndex][0] });
  return made;
}
