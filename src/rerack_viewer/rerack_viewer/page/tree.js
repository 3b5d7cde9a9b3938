// Colours the server's diagram with each behaviour's status and feedback.

import { byId, fitted, setText, show } from "./dom.js";
import { endedBy } from "./story.js";

const BRANCHES = ["sequence", "selector", "decorator"];
const ANSWERS = { SUCCESS: "yes", FAILURE: "no" };
const PADDING = 10;
const FEEDBACK_FONT = "11.5px Helvetica, sans-serif";

export class Tree {
  constructor(onFold) {
    this.folded = new Set();
    this.rows = [];
    const toggle = (event) => {
      const node = event.target.closest("[role=button]");
      if (!node || (event.key && event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      const number = Number(node.id.replace("row-", ""));
      if (!this.folded.delete(number)) this.folded.add(number);
      this.focused = event.key && node.id;
      onFold();
    };
    byId("tree").onclick = byId("tree").onkeydown = toggle;
  }

  setDiagram(text) {
    if (!text) return show(byId("tree"));
    const diagram = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    diagram.querySelectorAll(".graph > title, .graph > polygon, .edge > title").forEach((each) => each.remove());
    diagram.querySelectorAll(".edge path").forEach(curve);
    // A small tree should not grow to fill the panel.
    diagram.style.maxWidth = `${1.4 * diagram.viewBox.baseVal.width}px`;
    show(byId("tree"), diagram);
    for (const node of diagram.querySelectorAll(".node")) {
      node.dataset.width = node.querySelector("path").getBBox().width;
    }
  }

  draw({ tree, steps, time_s }) {
    const rows = tree?.rows ?? [];
    const failures = standingFailures(steps, time_s);
    rows.forEach((row, number) => {
      const node = byId(`row-${number}`);
      if (!node) return;
      const inside = this.folded.has(number) ? descendants(rows, number) : [];
      const active = inside.findLast((each) => rows[each].status === "RUNNING");
      const failed = [number, ...inside].find((each) => failures.has(each));
      const hasFailed = failed !== undefined && row.status !== "RUNNING";
      const isNo = row.kind === "check" && row.status === "FAILURE" && !row.feedback;
      let says = row.status === "INVALID" ? "" : row.feedback;
      if (row.kind === "check") says ||= ANSWERS[row.status] ?? "";
      if (hasFailed) says = failures.get(failed).message;
      if (active !== undefined) says = rows[active].name;

      node.dataset.status = hasFailed ? "FAILURE" : isNo ? "NO" : row.status;
      node.dataset.kind = row.kind;
      setText(node.querySelector("title"), `${row.name} (${row.kind})${says && `\n${says}`}`);
      const line = node.querySelector("text + text");
      node.classList.toggle("silent", Boolean(line) && !says);
      if (line) setText(line, fitted(says, node.dataset.width - PADDING, FEEDBACK_FONT));
      byId(`edge-${number}`)?.setAttribute("data-status", row.status);
      if (BRANCHES.includes(row.kind)) {
        node.setAttribute("role", "button");
        node.setAttribute("tabindex", 0);
        node.setAttribute("aria-expanded", !this.folded.has(number));
      }
    });
    if (this.focused) byId(this.focused)?.focus();
    this.focused = null;
    byId("tree").dataset.time = tree?.time_s;
  }
}

// Graphviz's straight lines lie too flat between close ranks to be followed by eye.
function curve(path) {
  const [x, y, ...rest] = path.getAttribute("d").match(/-?[\d.]+/g).map(Number);
  const [endX, endY] = rest.slice(-2);
  path.setAttribute("d", `M${x} ${y}C${x} ${endY} ${endX} ${y} ${endX} ${endY}`);
}

function descendants(rows, number) {
  const numbers = [];
  for (let each = number + 1; rows[each]?.depth > rows[number].depth; each++) numbers.push(each);
  return numbers;
}

// The tree forgets a failure on its next tick. Here it stays until that skill runs again, or the
// recovery is over.
function standingFailures(steps, time_s) {
  const failures = new Map();
  for (const step of steps) {
    if (step.start_s > time_s) break;
    if (step.kind !== "skill") continue;
    if (!step.is_recovery) failures.clear();
    failures.delete(step.row);
    if (step.status === "FAILURE" && endedBy(step, time_s)) failures.set(step.row, step);
  }
  return failures;
}
