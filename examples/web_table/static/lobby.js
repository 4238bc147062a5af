// Before the game: opening a table, sitting down, and waiting for the others.

import { $, element, notice, update } from "./dom.js";
import { inLanguage, restoreForms, words } from "./words.js";

export const tokenKey = (table) => `uno-rules:${table}`;

function onSubmit(form, path, body, done) {
  let isSending = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      const request = { method: "POST", body: JSON.stringify(body(new FormData(form))) };
      const response = await fetch(inLanguage(path), { ...request, signal: AbortSignal.timeout(10000) });
      const answer = await response.json();
      if (response.ok) return done(answer); // the page is about to be replaced
      notice(answer.error);
    } catch {
      notice(words.unavailable);
    }
    isSending = false;
  };
  addEventListener("pageshow", () => (isSending = false)); // after the browser's Back
}

export async function offerNewTable() {
  const form = $("create");
  const plugins = await (await fetch(inLanguage("/api/plugins"))).json();
  for (const { name, kind, title } of plugins) {
    if (kind === "variant") form.variant.add(new Option(title, name, false, name === "pocket_pizza"));
  }
  restoreForms();
  form.variant.onchange = () => {
    $("about").textContent = plugins.find(({ name }) => name === form.variant.value).about;
  };
  form.variant.onchange();
  form.hidden = false;
  const body = (data) => ({ name: data.get("player"), variant: data.get("variant") });
  onSubmit(form, "/api/tables", body, ({ table, token }) => {
    localStorage.setItem(tokenKey(table), token);
    location.assign(`/t/${table}`);
  });
}

// The token is made here and kept, so that asking again after a lost answer gives the same seat.
function tokenToOffer(table) {
  const key = `${tokenKey(table)}:offered`;
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  if (!localStorage.getItem(key)) localStorage.setItem(key, fresh.join(""));
  return localStorage.getItem(tokenKey(table)) ?? localStorage.getItem(key);
}

export function offerSeat(table) {
  const body = (data) => ({ name: data.get("player"), token: tokenToOffer(table) });
  onSubmit($("join"), `/api/tables/${table}/seats`, body, ({ token }) => {
    localStorage.setItem(tokenKey(table), token);
    location.reload();
  });
  addEventListener("storage", ({ key }) => key === tokenKey(table) && location.reload()); // another tab sat down
  restoreForms();
  $("link").value = location.href;
  $("link").onfocus = () => $("link").select();
}

function drawSeatChoice({ members, next_seats: names, next_teams: teams }, seat, request) {
  $("seat-choice").hidden = seat === null;
  const teamOf = (index) => words.team.replace("{number}", teams.findIndex((team) => team.includes(index)) + 1);
  const label = (name, index) => [index + 1, name, teams.length < names.length && teamOf(index)].filter(Boolean).join(" · ");
  const options = [new Option(words.any_seat, ""), ...names.map((name, index) => new Option(label(name, index), index))];
  for (const option of options) option.dataset.key = option.value;
  update($("seat"), options);
  $("seat").value = members[seat]?.chosen_seat ?? "";
  $("seat").onchange = ({ target }) => request({ type: "sit", seat: target.value ? Number(target.value) : null });
}

// `away` has the names of the people who have no page open. They can be removed, as bots can.
export function drawLobby({ seat, seats, size, lobby }, away, request) {
  drawSeatChoice(lobby, seat, request);
  $("lobby-buttons").hidden = seat === null;
  $("add-bot").onclick = () => request({ type: "bot", level: $("level").value });
  $("start").onclick = () => request({ type: "start" });
  $("size").textContent = size;
  update($("waiting"), seats.map(({ name, label, bot, notes }) => {
    const isAway = away.includes(name);
    const row = element("li", "", element("bdi", "name", label), element("small", "", isAway ? words.away : notes.join()));
    row.dataset.key = name;
    if ((bot || isAway) && seat !== null) {
      const remove = element("button", "quiet", words.remove);
      remove.dataset.key = `remove ${name}`;
      remove.onclick = () => request({ type: "remove", name });
      row.append(remove);
    }
    return row;
  }));
}
