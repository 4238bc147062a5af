// Drawing cards, for any edition. A colour is always shown three ways: as paint, as a shape and as a word.

const PAINT = {
  red: "#c22f2f", yellow: "#f2c230", green: "#1d7a44", blue: "#1f5fbf",
  pink: "#c22f83", teal: "#0d7a80", orange: "#f29a38", purple: "#6a3fb5",
};
const PALE = ["yellow", "orange"];
const SPARE_PAINT = ["#8a5a1c", "#14688f", "#b23a55", "#4d7018", "#5a4a9e", "#555f6b"];
const SHAPES = ["●", "▲", "■", "◆", "★", "✚"];
const NUMBERS = { one: 1, two: 2, four: 4, five: 5, six: 6, ten: 10 };
const SIGNS = { skip: "⊘", reverse: "⇄", flip: "◐", swap: "⇆", shuffle: "↻", discard: "⇊", attack: "◎" };

// Text always goes in as text, never as markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function shape(color, colors) {
  return color ? SHAPES[Math.max(colors.indexOf(color), 0) % SHAPES.length] : "✦";
}

export function paint(target, color, colors) {
  if (!color) return target;
  const spare = SPARE_PAINT[Math.max(colors.indexOf(color), 0) % SPARE_PAINT.length];
  target.style.setProperty("--paint", Object.hasOwn(PAINT, color) ? PAINT[color] : spare);
  target.style.setProperty("--ink", PALE.includes(color) ? "#231a05" : "#fff");
  return target;
}

function sign(words) {
  const last = words.at(-1);
  if (/^\d+$/.test(last)) return last;
  if (words.includes("draw") || words.includes("hit")) return `+${NUMBERS[last] ?? "?"}`;
  return SIGNS[words.find((word) => Object.hasOwn(SIGNS, word))] ?? (last === "wild" ? "✦" : last.slice(0, 3));
}

// `text` is a face as saves write it: "red 5" or "wild_dip".
export function card(text, colors, tag = "div") {
  const [kind, color] = text.split(" ").reverse();
  const words = kind.split("_");
  const mark = color && !colors.includes(color) ? "" : shape(color, colors); // the idle side's colours have no shape
  const face = element(
    tag,
    color ? "card" : "card wild",
    element("span", "corner", `${mark} ${color ?? "wild"}`),
    element("span", "sign", sign(words)),
    element("span", "kind", /^\d+$/.test(kind) ? "" : words.filter((word) => word !== "wild").join(" ")),
  );
  face.dataset.card = text;
  face.title = text.replaceAll("_", " ");
  face.setAttribute("aria-label", face.title);
  if (tag === "div") face.setAttribute("role", "img");
  return paint(face, color, colors);
}
