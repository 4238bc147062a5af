// After a game: its result, and the games that this player can download or step through.

import { table } from "./connection.js";
import { $, element, notice, update } from "./dom.js";
import { tokenKey } from "./lobby.js";
import { inLanguage, words } from "./words.js";

async function ask(game, what, use) {
  const body = JSON.stringify({ token: localStorage.getItem(tokenKey(table)) });
  try {
    const response = await fetch(inLanguage(`/api/tables/${table}/games/${game}/${what}`), { method: "POST", body });
    if (response.ok) await use(response);
    else notice((await response.json()).error);
  } catch {
    notice(words.unavailable);
  }
}

const download = (game) => ask(game, "record", async (response) => {
  const href = URL.createObjectURL(await response.blob());
  Object.assign(element("a", ""), { href, download: `uno-game-${game}.json` }).click();
});

const showStep = (game, step) => ask(game, `steps/${step}`, async (response) => {
  const { last_step: last, view, lines, hands, cards } = await response.json();
  if (Number($("step").value) !== step) return; // the slider has moved on
  $("step").max = last;
  const held = hands.map((hand, seat) => `${view.players[seat]}: ${hand.map((face) => cards[face].name).join(", ")}`);
  const texts = [`${step} / ${last} · ${cards[view.top.card].name}`, ...held, ...lines];
  $("replayed").replaceChildren(...texts.map((text) => element("p", "", text)));
});

function openReplay(game) {
  $("step").value = 0;
  $("step").oninput = () => showStep(game, Number($("step").value));
  $("download").onclick = () => download(game);
  showStep(game, 0);
  $("replay").showModal();
}

export function drawResult({ result, records }) {
  $("after").hidden = !result.length && !records.length;
  $("result").replaceChildren(...result.map((line) => element("p", "", line)));
  update($("records"), records.map((game) => {
    const button = element("button", "quiet", words.replay.replace("{number}", game));
    button.dataset.key = game;
    button.onclick = () => openReplay(game);
    return button;
  }));
}
