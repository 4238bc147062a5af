// Before a game: the seats as they will be dealt, with their teams, and the last game's result.

import { page } from "./choosing.js";
import { $, element, field, update } from "./dom.js";
import { replayButton } from "./replay.js";
import { ring, teamOf } from "./ring.js";
import { words } from "./words.js";

const MOST_ON_TOP = 3;

/**
 * @param {Lobby} picture
 * @param {string[]} away The people who have no page open. They can be removed, as bots can.
 */
export function drawLobby(picture, away) {
  const { seat, size, result, records } = picture;
  const [first, ...others] = picture.lobby.next_seats.map((_, index) => chair(index, picture, away));
  const hint = element("p.hint", {}, seat !== null && words.sit);
  update($("waiting"), [element("div.near", {}, first), ...ring(others, MOST_ON_TOP), hint]);
  $("lobby-buttons").hidden = seat === null;
  $("size").textContent = size;
  $("after").hidden = !result.length && !records.length;
  update($("result"), result.map((line) => element("p", {}, line)));
  update($("records"), records.map(replayButton));
}

/** @type {(index: number, picture: Lobby, away: string[]) => HTMLElement} */
function chair(index, { seat, seats, lobby }, away) {
  const name = lobby.next_seats[index];
  const sitter = seats.find((one) => one.name === name);
  const isAway = name !== null && away.includes(name);
  const isChosen = seat !== null && lobby.members[seat].chosen_seat === index;
  const team = teamOf(lobby.next_teams, index);
  const notes = [...(isAway ? [words.away] : sitter?.notes ?? [])];
  if (team["data-team"]) notes.push(words.team.replace("{number}", String(team["data-team"])));
  const sit = () => page.request({ type: "sit", seat: isChosen ? null : index });
  const remove = () => page.request({ type: "remove", name });
  return element(
    "div.chair",
    {},
    element(
      `button.seat.${sitter ? "" : "free"}`,
      { "data-key": `seat ${index}`, "data-seat": index, "aria-pressed": isChosen, disabled: seat === null, onclick: sit, ...team },
      element("span.plate", {}, element("b.number", {}, String(index + 1)), element("bdi.name", {}, sitter?.short ?? words.free), element("small", {}, notes.join(" · "))),
    ),
    seat !== null && (sitter?.bot || isAway) &&
      element("button.quiet.remove", { "data-key": `remove ${name}`, "aria-label": `${words.remove}: ${name}`, onclick: remove }, words.remove),
  );
}

$("add-bot").onclick = () => page.request({ type: "bot", level: field("level").value });
$("start").onclick = () => page.request({ type: "start" });
field("link").value = location.href;
$("link").onfocus = () => field("link").select();
