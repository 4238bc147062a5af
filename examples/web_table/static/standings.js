// The end of a round or of the game: who won, the hands that were left, and the scores.

import { card, spread } from "./cards.js";
import { $, element, update } from "./dom.js";
import { teamOf } from "./ring.js";
import { words } from "./words.js";

/** @param {Game} game */
export function drawStandings(game) {
  const { standings, view } = game;
  $("standings").hidden = !standings.length;
  $("game").classList.toggle("ended", standings.length > 0);
  if (!standings.length) return;
  const hasPoints = standings.some(({ points }) => points);
  const heads = [words.players, words.cards_left, ...(hasPoints ? [words.points] : []), words.total];
  update($("standings"), [
    element(`h1.${view.is_over ? "final" : ""}`, {}, card(view.top.card, game), element("span", { id: "outcome" }, game.outcome)),
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, ...heads.map((head) => element("th", { scope: "col" }, head)))),
      element("tbody", {}, ...standings.map((standing) => row(standing, hasPoints, game))),
    ),
  ]);
}

/** @type {(standing: Standing, hasPoints: boolean, game: Game) => HTMLElement} */
function row({ seat, cards, points, score, text }, hasPoints, game) {
  const { view } = game;
  const { short, notes } = game.seats[seat];
  const winners = view.is_over ? view.winners : view.teams.find((team) => team.includes(Number(view.round_winner)));
  return element(
    `tr.${winners?.includes(seat) ? "winner" : ""}`,
    { title: text, ...teamOf(view.teams, seat) },
    element("th", { scope: "row" }, element("bdi", {}, short), element("small", {}, notes.slice(1).join(" · "))),
    element("td", {}, spread(cards, game)),
    hasPoints && element("td", {}, String(points)),
    element("td", {}, element("b", {}, String(score))),
  );
}
