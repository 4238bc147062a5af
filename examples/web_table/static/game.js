// Draws a game, live or replayed, from its parts.

import { follow } from "./choosing.js";
import { drawControls } from "./controls.js";
import { $ } from "./dom.js";
import { drawHand } from "./hand.js";
import { drawPiles } from "./piles.js";
import { drawSeats } from "./seats.js";
import { drawStandings } from "./standings.js";
import { drawStory } from "./story.js";
import { drawTip } from "./tip.js";

/** @param {Game} game */
export function drawGame(game) {
  follow(game);
  for (const draw of [drawStory, drawTip, drawSeats, drawPiles, drawStandings, drawControls, drawHand]) draw(game);
  Object.assign($("game").dataset, { game: game.game, tick: game.view.tick, phase: game.view.phase });
}
