// The page's own sentences, which come from the server, and the choice of language.

import { $ } from "./dom.js";

const KEY = "uno-rules-language";
const TYPED = "uno-rules-typed";

// Without a choice, the server goes by the browser's languages.
export const inLanguage = (path) => `${path}?language=${encodeURIComponent(localStorage.getItem(KEY) ?? "")}`;

const { language, languages, words } = await (await fetch(inLanguage("/api/words"))).json();
export { language, words };

document.documentElement.lang = language.replace("_", "-");
for (const target of document.querySelectorAll("[data-say]")) target.textContent = words[target.dataset.say];
for (const target of document.querySelectorAll("[data-label]")) target.ariaLabel = words[target.dataset.label];
for (const [code, name] of Object.entries(languages)) $("language").add(new Option(name, code));
$("language").value = language;
$("language").onchange = () => {
  localStorage.setItem(KEY, $("language").value);
  const fields = [...document.querySelectorAll("form [name]")];
  sessionStorage.setItem(TYPED, JSON.stringify(fields.map(({ value }) => value)));
  location.reload();
};

// After a change of language, put back what had been typed into the forms.
export function restoreForms() {
  const values = JSON.parse(sessionStorage.getItem(TYPED)) ?? [];
  sessionStorage.removeItem(TYPED);
  document.querySelectorAll("form [name]").forEach((field, index) => (field.value = values[index] || field.value));
}
