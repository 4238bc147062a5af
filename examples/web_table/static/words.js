// The page's own sentences, which come from the server, and the choice of language.

import { $, all, field } from "./dom.js";

const KEY = "uno-rules-language";
const TYPED = "uno-rules-typed";

/**
 * Without a choice, the server goes by the browser's languages.
 * @param {string} path
 */
export const inLanguage = (path) => `${path}?language=${encodeURIComponent(localStorage.getItem(KEY) ?? "")}`;

/** @type {{language: string, languages: Record<string, string>, words: Record<string, string>}} */
const { language, languages, words } = await (await fetch(inLanguage("/api/words"))).json();
export { language, words };

const formFields = () => /** @type {HTMLInputElement[]} */ (all("form [name]"));

document.documentElement.lang = language.replace("_", "-");
for (const target of all("[data-say]")) target.textContent = words[String(target.dataset.say)];
for (const target of all("[data-label]")) target.ariaLabel = words[String(target.dataset.label)];
for (const [code, name] of Object.entries(languages)) $("language").append(new Option(name, code));
$("language-code").textContent = language.slice(0, 2).toUpperCase();
field("language").value = language;
$("language").onchange = () => {
  localStorage.setItem(KEY, field("language").value);
  sessionStorage.setItem(TYPED, JSON.stringify(formFields().map(({ value }) => value)));
  location.reload();
};

/** After a change of language, put back what had been typed into the forms. */
export function restoreForms() {
  const values = JSON.parse(sessionStorage.getItem(TYPED) ?? "[]");
  sessionStorage.removeItem(TYPED);
  for (const [index, typed] of formFields().entries()) typed.value = values[index] || typed.value;
}
