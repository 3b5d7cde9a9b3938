// Small helpers. Every string goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const INKS = {
  red: "#dc2626", pink: "#ec4899", green: "#16a34a", blue: "#2563eb",
  yellow: "#ca9a04", cyan: "#0891b2", magenta: "#c026d3",
};

export const byId = (id) => document.getElementById(id);
export const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => fill(document.createElementNS(SVG, tag), ...rest);

function fill(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

// Leaves unchanged text alone, so that it can be selected and is not read out again.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function show(container, ...children) {
  container.replaceChildren(...children.filter(Boolean));
}

// For a panel whose data is missing, or could not be read.
export function isUsable(container, data) {
  if (!data || data.error) show(container, data && html("p", { class: "error" }, data.error));
  return Boolean(data && !data.error);
}

export const inkOf = (label, otherwise = "#64748b") => (Object.hasOwn(INKS, label) ? INKS[label] : otherwise);

export const inWords = ([color, block]) => `${color} to block ${block}`;
export const isSameMove = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const ruler = document.createElement("canvas").getContext("2d");

// Shortens a text for SVG, which has no ellipsis of its own.
export function fitted(text, width, font) {
  ruler.font = font;
  const room = Math.floor((text.length * width) / ruler.measureText(text).width);
  if (!text || text.length <= room) return text;
  return room < 5 ? "" : `${text.slice(0, room - 2).trimEnd()}…`;
}
