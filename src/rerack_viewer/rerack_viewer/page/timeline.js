// Moves, steps and recoveries along time. Drag to scrub, and turn the wheel to zoom.

import { byId, clamp, fitted, inkOf, inWords, isSameMove, setText, show, svg } from "./dom.js";
import { seconds } from "./story.js";

const LANES = { move: [4, 20], step: [28, 26], recovery: [57, 15] }; // top and height
const AXIS_Y = 76;
const PAD = 8;
const LIVE_ROOM_S = 30; // the axis grows by this much at a time, so that it seldom shifts
const TICKS_S = [0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600];
const FONT = "11.5px system-ui, sans-serif";

export class Timeline {
  constructor(playhead) {
    const element = byId("timeline");
    Object.assign(this, { playhead, element, zoom: null, steps: [] });
    const timeAt = (event) => this.timeOf(event.clientX - element.getBoundingClientRect().left);
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      if (this.range) playhead.seek(timeAt(event));
    };
    element.onpointermove = (event) => {
      if (this.range && element.hasPointerCapture(event.pointerId)) playhead.seek(timeAt(event));
    };
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (this.range) this.zoomAbout(timeAt(event), event.deltaY > 0 ? 1.25 : 0.8);
    }, { passive: false });
  }

  xOf(time_s) {
    const [from, to] = this.range;
    return PAD + ((time_s - from) / (to - from)) * (this.width - 2 * PAD);
  }

  timeOf(x) {
    const [from, to] = this.range;
    return from + ((x - PAD) / (this.width - 2 * PAD)) * (to - from);
  }

  zoomAbout(time_s, factor) {
    const [from, to] = this.range.map((each) => clamp(time_s + (each - time_s) * factor, ...this.whole));
    if (to - from > 2) this.zoom = from === this.whole[0] && to === this.whole[1] ? null : [from, to];
    this.draw(this.mission);
  }

  // To the start of the next step, or back to the last start that is not a moment ago.
  skip(direction) {
    const now = this.playhead.time_s;
    const starts = this.steps.map((step) => step.start_s);
    const start = direction > 0 ? starts.find((each) => each > now) : starts.findLast((each) => each < now - 0.3);
    this.playhead.seek(start ?? direction * Infinity);
  }

  draw(mission) {
    const { steps, span } = mission;
    Object.assign(this, { mission, steps, width: this.element.clientWidth });
    if (!span) return (this.key = this.range = null), show(this.element);
    this.whole = extent(mission);
    const now = this.playhead.time_s;
    if (this.zoom && (now < this.zoom[0] || now > this.zoom[1]) && this.playhead.isMoving) {
      this.zoom = [now, now + this.zoom[1] - this.zoom[0]];
    }
    this.range = this.zoom ?? this.whole;
    const last = steps.at(-1);
    const growing = last?.end_s === null && Math.round(this.xOf(span[1]) / 3);
    const key = [this.range, this.width, steps.length, last?.end_s, growing, mission.zero_s].join();
    if (key !== this.key) {
      this.key = key;
      this.cursor = svg("path", { class: "cursor", d: `M-5 0h10l-4.5 6V${AXIS_Y + 4}h-1V6z` });
      show(this.element, svg("svg", {}, ...this.axis(), ...this.bands(), ...this.blocks(), this.cursor));
    }
    this.drawCursor();
  }

  drawCursor() {
    if (!this.range) return setText(byId("clock"), "");
    const { zero_s } = this.mission;
    const time_s = this.playhead.time_s;
    const text = zero_s === null || time_s < zero_s ? "—" : seconds(this.mission, time_s);
    this.cursor.setAttribute("transform", `translate(${this.xOf(Math.min(time_s, this.whole[1]))})`);
    setText(byId("clock"), text);
    const [min, max, now] = [...this.whole, time_s].map((each) => (each - (zero_s ?? this.whole[0])).toFixed(1));
    Object.assign(this.element, { ariaValueMin: min, ariaValueMax: max, ariaValueNow: now, ariaValueText: text });
  }

  axis() {
    const [from, to] = this.range;
    const { zero_s } = this.mission;
    const gap = TICKS_S.find((each) => this.xOf(from + each) - PAD > 55);
    const parts = [svg("path", { class: "axis", d: `M${PAD} ${AXIS_Y}H${this.width - PAD}` })];
    if (zero_s === null || !gap) return parts;
    for (let tick = Math.max(0, Math.ceil((from - zero_s) / gap) * gap); zero_s + tick <= to; tick += gap) {
      const x = this.xOf(zero_s + tick);
      parts.push(svg("path", { class: "axis", d: `M${x} ${AXIS_Y}v4` }));
      if (x < this.width - 16) parts.push(svg("text", { class: "tick", x, y: AXIS_Y + 12 }, `${tick} s`));
    }
    return parts;
  }

  bands() {
    const skills = this.steps.filter((step) => step.kind !== "pause");
    const moves = runs(skills, (a, b) => a.kind === b.kind && (a.move === b.move || isSameMove(a.move, b.move)));
    const recoveries = runs(skills, (a, b) => a.is_recovery === b.is_recovery).filter(([step]) => step.is_recovery);
    return [
      ...moves.map(([first, last]) => {
        const name = first.move ? inWords(first.move) : first.kind === "skill" ? "survey" : "learning";
        return this.block("move", first, last, name, name, { fill: inkOf(first.move?.[0] ?? "") });
      }),
      ...recoveries.map(([first, last]) => this.block("recovery", first, last, "recovery", "recovery")),
    ];
  }

  blocks() {
    const failures = this.steps.filter((step) => step.status === "FAILURE");
    return [
      ...this.steps.map((step) => {
        const look = { "data-kind": step.kind, "data-status": step.status };
        const name = step.kind === "learning" ? "" : step.name;
        return this.block("step", step, step, name, [step.name, step.message].filter(Boolean).join(": "), look);
      }),
      ...failures.map((step) => svg("g", { class: "failure", transform: `translate(${this.xOf(step.end_s)} ${AXIS_Y - 11})` },
        svg("title", {}, `${step.name}: ${step.message}`), svg("circle", { r: 8 }), svg("text", {}, "!"))),
    ];
  }

  block(lane, first, last, name, note, look = {}) {
    const [y, height] = LANES[lane];
    const [x, right] = [first.start_s, last.end_s ?? this.mission.span[1]]
      .map((time_s) => clamp(this.xOf(time_s), 0, this.width));
    if (right <= 0 || x >= this.width) return null;
    const indent = lane === "recovery" ? 12 : 5;
    return svg("g", { class: lane, ...look },
      svg("title", {}, note),
      svg("rect", { x, y, width: Math.max(1.5, right - x - 1), height, rx: 3 }),
      svg("text", { x: x + indent, y: y + height / 2 }, fitted(name, right - x - indent - 3, lane === "move" ? `600 ${FONT}` : FONT)));
  }
}

// Idle time before the first step and after the last is left out.
function extent({ steps, span, is_live, phase }) {
  const from = steps[0]?.start_s ?? span[0];
  const to = phase === "over" ? Math.min(span[1], (steps.at(-1)?.end_s ?? Infinity) + 1) : span[1];
  const isGrowing = is_live && phase !== "over";
  return [from, from + Math.max(1, isGrowing ? (Math.floor((to - from) / LIVE_ROOM_S) + 1) * LIVE_ROOM_S : to - from)];
}

// The first and the last of each unbroken run of steps that belong together.
function runs(steps, belongTogether) {
  const found = [];
  for (const step of steps) {
    const run = found.at(-1);
    if (run && belongTogether(run[1], step)) run[1] = step;
    else found.push([step, step]);
  }
  return found;
}
