// The two forms: opening a table, and taking a seat at one.

import { table, tokenKey } from "./connection.js";
import { $, field, notice } from "./dom.js";
import { inLanguage, restoreForms, words } from "./words.js";

/**
 * @param {string} id The form's.
 * @param {string} path
 * @param {(data: FormData) => object} body
 * @param {(answer: {table: string, token: string}) => void} done
 */
function onSubmit(id, path, body, done) {
  const form = /** @type {HTMLFormElement} */ ($(id));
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
  addEventListener("pageshow", () => {
    isSending = false; // after the browser's Back
  });
}

export async function offerNewTable() {
  /** @type {{name: string, kind: string, title: string, about: string, is_default: boolean}[]} */
  const plugins = await (await fetch(inLanguage("/api/plugins"))).json();
  for (const { name, kind, title, is_default: isDefault } of plugins) {
    if (kind === "variant") $("variant").append(new Option(title, name, false, isDefault));
  }
  restoreForms();
  const describe = () => {
    $("about").textContent = plugins.find(({ name }) => name === field("variant").value)?.about ?? "";
  };
  $("variant").onchange = describe;
  describe();
  $("create").hidden = false;
  onSubmit("create", "/api/tables", (data) => ({ name: data.get("player"), variant: data.get("variant") }), (answer) => {
    localStorage.setItem(tokenKey(answer.table), answer.token);
    location.assign(`/t/${answer.table}`);
  });
}

/** The token is made here and kept, so that asking again after a lost answer gives the same seat. */
function tokenToOffer() {
  const key = `${tokenKey(table)}:offered`;
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  if (!localStorage.getItem(key)) localStorage.setItem(key, fresh.join(""));
  return localStorage.getItem(tokenKey(table)) ?? localStorage.getItem(key);
}

export function offerSeat() {
  onSubmit("join", `/api/tables/${table}/seats`, (data) => ({ name: data.get("player"), token: tokenToOffer() }), ({ token }) => {
    localStorage.setItem(tokenKey(table), token);
    location.reload();
  });
  addEventListener("storage", ({ key }) => key === tokenKey(table) && location.reload()); // another tab sat down
  restoreForms();
}
