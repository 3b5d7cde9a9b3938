// The current state's Q-values as bars, and the whole table as a heat map.

import { byId, html, inkOf, inWords, isSameMove, isUsable, setText, show, svg } from "./dom.js";

const LABEL_WIDTH = 30;
const short = (value) => `${Number(value.toPrecision(3))}`;
const describe = (placed) => Object.entries(placed).map(([color, block]) => `${color} at ${block}`).join(", ")
  || "nothing placed";

export function drawValues(values) {
  const isFine = [isUsable(byId("bars"), values), isUsable(byId("table"), values)].every(Boolean);
  for (const id of ["state", "lesson"]) setText(byId(id), "");
  if (!isFine) return;
  const top = Math.max(100, ...values.columns.flatMap((column) => column.values.map(Math.abs)));
  const column = values.columns.find(({ state }) => state === values.state);
  setText(byId("state"), `state ${values.state}: ${describe(column.placed)}`);
  const effort = values.moves_tried ? `learning, ${values.moves_tried} moves tried` : "a column a state; dots show what is placed";
  setText(byId("lesson"), values.left_out ? `${effort}; ${values.left_out} states not shown` : effort);
  drawBars(values, column, top);
  drawTable(values, top);
}

function drawBars({ moves, chosen }, column, top) {
  const legal = moves.map((move, action) => ({ move, value: column.values[action] }))
    .filter(({ value }) => value !== null)
    .sort((a, b) => isSameMove(b.move, chosen) - isSameMove(a.move, chosen) || b.value - a.value);
  show(byId("bars"), ...legal.map(({ move, value }) => {
    const bar = html("i");
    Object.assign(bar.style, { width: `${(100 * Math.max(0, value)) / top}%`, background: inkOf(move[0]) });
    return html("div", { class: isSameMove(move, chosen) ? "bar chosen" : "bar" },
      html("span", {}, inWords(move)), html("div", {}, bar), html("data", {}, short(value)));
  }));
}

function drawTable({ moves, columns, state, chosen, colors }, top) {
  const container = byId("table");
  const row = Math.max(4, Math.min(22, (container.clientHeight - 6) / (moves.length + colors.length / 2)));
  const width = Math.min(26, (container.clientWidth - LABEL_WIDTH - 2) / columns.length);
  const bottom = 2 + row * moves.length;
  const foot = row / 2;
  const parts = moves.flatMap(([color, block], action) => {
    const y = 2 + row * (action + 0.5);
    return [
      svg("circle", { cx: 6, cy: y, r: Math.min(4, row / 2.5), fill: inkOf(color) }),
      row > 8 && svg("text", { x: 14, y }, `${block}`),
    ];
  });
  columns.forEach((column, index) => {
    const x = LABEL_WIDTH + width * index;
    column.values.forEach((value, action) => {
      if (value === null) return;
      const box = { x: x + 0.5, y: 2.5 + row * action, width: Math.max(1, width - 1), height: row - 1, rx: 1.5 };
      const strength = value ? { "fill-opacity": 0.15 + (0.85 * Math.abs(value)) / top } : {};
      const isChosen = column.state === state && isSameMove(moves[action], chosen);
      const kind = `${value > 0 ? "good" : value < 0 ? "bad" : "zero"}${isChosen ? " chosen" : ""}`;
      const note = `state ${column.state} (${describe(column.placed)}), ${inWords(moves[action])}: ${short(value)}`;
      parts.push(svg("rect", { ...box, ...strength, class: kind }, svg("title", {}, note)));
    });
    // Under each column, a dot for each dumbbell that is placed in that state.
    for (const color of Object.keys(column.placed)) {
      const cy = bottom + 1 + foot * (colors.indexOf(color) + 0.5);
      parts.push(svg("circle", { cx: x + width / 2, cy, r: Math.min(2.5, foot / 2.2), fill: inkOf(color) }));
    }
    if (column.state === state) {
      parts.push(svg("rect", { class: "now", x: x - 0.5, y: 1, width: width + 1, height: bottom + foot * colors.length + 1, rx: 3 }));
    }
  });
  const picture = svg("svg", {}, ...parts);
  picture.style.height = `${bottom + foot * colors.length + 4}px`;
  show(container, picture);
}
