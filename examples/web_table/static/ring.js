// Where the seats stand round a table. From the reader's own they go clockwise: left, top, right.

import { element } from "./dom.js";

const TEAM_COLORS = ["#ff9d5c", "#62d0ff", "#e59bff", "#b6e85a", "#ff8fa8", "#7cf0d0", "#c9b8ff", "#e8d9a0"];

/**
 * @param {HTMLElement[]} seats All but the nearest, in the order of play.
 * @param {number} mostOnTop
 */
export function ring(seats, mostOnTop) {
  const count = seats.length;
  const side = Math.max(Math.min(Math.floor(count / 3), 2), Math.ceil((count - mostOnTop) / 2));
  return [
    element("div.left", {}, ...seats.slice(0, side)),
    element("div.top", {}, ...seats.slice(side, count - side)),
    element("div.right", {}, ...seats.slice(count - side)),
  ];
}

/**
 * The team of a seat, counted from 1, with its colour. Without teams there is neither.
 * @param {number[][]} teams
 * @param {number} seat
 */
export function teamOf(teams, seat) {
  if (teams.every((team) => team.length === 1)) return {};
  const index = teams.findIndex((team) => team.includes(seat));
  return { "data-team": index + 1, "--team": TEAM_COLORS[index % TEAM_COLORS.length] };
}
