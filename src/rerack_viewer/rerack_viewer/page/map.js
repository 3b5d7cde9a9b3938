// The floor from above, in the robot's own map: x to the right and y upwards.

import { byId, inkOf, isSameMove, isUsable, setText, show, svg } from "./dom.js";

const MARGIN_M = 0.3;
const SPOT_M = 0.17;

export function drawMap({ map, values, trail, time_s }) {
  const container = byId("map");
  const isSilent = Boolean(map?.robot) && !map.scan;
  setText(byId("map-note"), isSilent ? "the lidar is silent" : "the robot's belief; 1 m grid");
  byId("map-note").classList.toggle("error", isSilent);
  if (!isUsable(container, map)) return;
  const view = fit(map, trail, container.clientWidth, container.clientHeight);
  const driven = trail.filter(([at_s]) => at_s <= time_s).map(([, ...point]) => point);
  const scan = (map.scan ?? []).map((point) => `M${view.at(point)}h0`).join("");
  show(container, svg("svg", {},
    grid(view),
    line(view, "trail", [...driven, map.robot]),
    ...(values?.plan ?? []).map((move) => spot(view, map, move, isSameMove(move, values.chosen))),
    ...map.landmarks.map((each) => landmark(view, map, each)),
    ...map.doubts.map((each) => landmark(view, map, each, "?")),
    svg("path", { class: "scan", d: scan }),
    line(view, "route", map.route),
    robot(view, map)));
}

// The bounds move in steps, so that the picture does not tremble with each estimate.
function fit(map, trail, width, height) {
  const reach = Math.max(0.4, ...[...map.landmarks, ...map.doubts].map(({ width_m }) => width_m / 2));
  const points = [
    [0, 0], map.robot, ...map.route, ...trail.map(([, ...point]) => point),
    ...[...map.landmarks, ...map.doubts].flatMap(({ pose: [x, y] }) => [[x - reach, y - reach], [x + reach, y + reach]]),
  ];
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => [
    Math.floor(4 * (points.reduce((low, point) => Math.min(low, point[axis]), -1) - MARGIN_M)) / 4,
    Math.ceil(4 * (points.reduce((high, point) => Math.max(high, point[axis]), 1) + MARGIN_M)) / 4,
  ]);
  const scale = Math.max(1e-3, Math.min(width / (right - left), height / (top - bottom)));
  const origin = [width / 2 - (scale * (left + right)) / 2, height / 2 + (scale * (top + bottom)) / 2];
  const at = ([x, y]) => [origin[0] + scale * x, origin[1] - scale * y].map((v) => +v.toFixed(1));
  const place = (pose) => `translate(${at(pose)}) rotate(${(-180 / Math.PI) * (pose[2] ?? 0)})`;
  return { width, height, scale, origin, at, place };
}

function grid({ width, height, scale, origin }) {
  let d = "";
  if (scale > 4) {
    for (let x = origin[0] % scale; x < width; x += scale) d += `M${x} 0V${height}`;
    for (let y = origin[1] % scale; y < height; y += scale) d += `M0 ${y}H${width}`;
  }
  return svg("path", { class: "grid", d });
}

const line = (view, kind, points) => svg("polyline", { class: kind, points: points.map(view.at).join(" ") });

function spot(view, map, [color, block], isCurrent) {
  if (!map.spots[block]) return null;
  const [cx, cy] = view.at(map.spots[block]);
  const look = { class: isCurrent ? "spot current" : "spot", stroke: inkOf(color), fill: inkOf(color) };
  return svg("circle", { cx, cy, r: Math.max(7, SPOT_M * view.scale), ...look },
    svg("title", {}, `where the policy wants ${color}`));
}

function landmark(view, map, { label, pose, confidence, sigma_m, kind, state, width_m }, doubt = "") {
  const isBlock = kind === "destination";
  const name = state === "standing" ? label : `${state} ${label}`;
  const side = Math.max(7, view.scale * width_m);
  const [x, y] = view.at(pose);
  const square = { x: -side / 2, y: -side / 2, width: side, height: side, rx: 1.5 };
  const note = `${name}: ${pose[0].toFixed(2)}, ${pose[1].toFixed(2)} m, ±${(100 * sigma_m).toFixed(0)} cm, `
    + `${Math.round(100 * confidence)}% sure`;
  return svg("g", { class: isBlock ? "block" : "dumbbell", opacity: doubt ? 0.5 : 1 },
    svg("title", {}, note),
    svg("circle", { class: "doubt", cx: x, cy: y, r: 2 * sigma_m * view.scale }),
    svg("rect", { ...square, transform: view.place(pose), ...(isBlock ? {} : { fill: inkOf(label) }) }),
    isBlock ? svg("text", { x, y }, label + doubt) : svg("text", { x, y: y - side / 2 - 8 }, (state === "standing" ? label[0] : name) + doubt));
}

function robot({ scale, place }, { robot: pose, footprint, gripper, held, load_width_m }) {
  const local = ([x, y]) => [scale * x, -scale * y];
  const [x, y] = local(gripper);
  const side = Math.max(7, scale * load_width_m);
  return svg("g", { class: "robot", transform: place(pose) },
    svg("title", {}, `robot: ${pose[0].toFixed(2)}, ${pose[1].toFixed(2)} m${held && `, holding ${held}`}`),
    svg("polygon", { class: "gaze", points: [[0, 0], [0.7, 0.42], [0.7, -0.42]].map(local).join(" ") }),
    svg("polygon", { class: "base", points: footprint.map(local).join(" ") }),
    svg("line", { x1: 0, y1: 0, x2: x, y2: y }),
    held && svg("rect", { class: "load", x: x - side / 2, y: y - side / 2, width: side, height: side, fill: inkOf(held) }));
}
