// Making and updating elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ ($(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));
/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @param {string} tag A tag and any classes, such as "button.card.back".
 * @param {Record<string, unknown>} attributes With handlers, and CSS variables such as "--width".
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (key.startsWith("on")) Object.assign(made, { [key]: value });
    else if (key.startsWith("--")) made.style.setProperty(key, String(value));
    else if (value !== false || key.startsWith("aria-")) made.setAttribute(key, String(value));
  }
  made.append(...present(children));
  return made;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));
}

/** @param {string} text */
export function notice(text) {
  setText($("notice"), text);
  $("notice").hidden = !text;
}

/**
 * A screen reader reads a live region out whenever it is written, so write only what is new.
 * @param {Node} target
 * @param {string | null} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Like replaceChildren, but elements are changed where they stand. So they keep the focus, an open list
 * stays open, and an animation runs on. Children are matched by their data-key, or else by their place.
 * If the focused one goes, the parent gets the focus: a neighbour could be pressed by mistake.
 * @param {HTMLElement} parent
 * @param {Child[]} wanted
 */
export function update(parent, wanted) {
  const hadFocus = parent.contains(document.activeElement);
  reconcile(parent, present(wanted));
  if (hadFocus && !parent.contains(document.activeElement)) parent.focus();
}

/** @type {(node: Node, index: number) => string} */
const keyOf = (node, index) => `${node.nodeName} ${(node instanceof HTMLElement && node.dataset.key) || index}`;

/** @type {(parent: Node, wanted: Node[]) => void} */
function reconcile(parent, wanted) {
  const old = new Map([...parent.childNodes].map((child, index) => [keyOf(child, index), child]));
  const children = wanted.map((fresh, index) => {
    const kept = old.get(keyOf(fresh, index));
    old.delete(keyOf(fresh, index));
    return kept ? become(kept, fresh) : fresh;
  });
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  });
}

/** @type {(kept: Node, fresh: Node) => Node} */
function become(kept, fresh) {
  if (!(kept instanceof HTMLElement && fresh instanceof HTMLElement)) {
    setText(kept, fresh.textContent);
    return kept;
  }
  Object.assign(kept, { onclick: fresh.onclick, onchange: fresh.onchange });
  for (const name of kept.getAttributeNames()) if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (kept.getAttribute(name) === value) continue;
    if (name === "style") kept.style.cssText = value; // the content security policy forbids the attribute
    else kept.setAttribute(name, value);
  }
  if (kept instanceof HTMLInputElement) kept.checked = fresh.hasAttribute("checked");
  reconcile(kept, [...fresh.childNodes]);
  return kept;
}
