// Keeps what the server has sent, and redraws the panels that a frame changes.

import { drawCamera, noteCamera } from "./camera.js";
import { byId, setText } from "./dom.js";
import { giveOrder, Link } from "./link.js";
import { drawMap } from "./map.js";
import { Playhead } from "./playhead.js";
import { drawFailures, drawStory } from "./story.js";
import { Timeline } from "./timeline.js";
import { Tree } from "./tree.js";
import { drawValues } from "./values.js";

const LOST = "The viewer's server cannot be reached. This page is out of date, and keeps trying.";
const REFUSAL_MS = 6000;
const APPLIES_IN = { pause: ["running", "waiting"], resume: ["paused"], stop: ["running", "waiting", "paused"] };

let mission = blank();
let isConnected = false;
let refusal = "";

const playhead = new Playhead(() => {
  link.ask();
  drawTransport();
});
const tree = new Tree(() => link.ask());
const timeline = new Timeline(playhead);
const link = new Link({
  wish: () => ({ at_s: playhead.at_s, folded: [...tree.folded] }),
  onFrame,
  onOpen() {
    isConnected = true;
    mission = { ...blank(), before: mission.span?.[0] };
  },
  onClose() {
    isConnected = false;
    drawNotice();
    drawControls();
  },
});

function blank() {
  return { steps: [], trail: [], span: null, zero_s: null };
}

function onFrame({ steps, trail, ...frame }) {
  const isFirst = mission.is_live === undefined;
  Object.assign(mission, frame);
  if (steps) mission.steps = [...mission.steps.slice(0, steps.from), ...steps.items];
  if (trail) mission.trail = [...mission.trail.slice(0, trail.from), ...trail.items];
  // After a reconnection to the same mission, the page stays where it was.
  const isNew = isFirst && mission.span?.[0] !== mission.before;
  if (isNew) playhead.reset();
  Object.assign(playhead, { span: mission.span, isLive: mission.is_live });
  if (isNew && !mission.is_live) {
    playhead.seek(-Infinity);
    playhead.toggle();
  }
  mission.time_s = frame.at_s ?? mission.span?.[1] ?? 0;

  if ("diagram" in frame || isFirst) tree.setDiagram(frame.diagram);
  if ("diagram" in frame || "tree" in frame || steps) tree.draw(mission);
  if ("camera" in frame) drawCamera(mission.camera);
  if ("map" in frame || "values" in frame) drawMap(mission);
  if ("values" in frame) drawValues(mission.values);
  if ("tree" in frame || steps) drawFailures(mission, playhead);
  noteCamera(mission);
  drawStory(mission);
  drawNotice();
  drawControls();
  timeline.draw(mission);
  drawTransport();
}

function drawNotice() {
  const text = isConnected ? refusal || mission.notice || "" : LOST;
  setText(byId("notice"), text);
  byId("notice").hidden = !text;
  document.body.classList.toggle("lost", !isConnected);
}

// They act on the robot's present, whatever moment is shown.
function drawControls() {
  byId("controls").hidden = !mission.is_live;
  for (const [order, phases] of Object.entries(APPLIES_IN)) {
    byId(order).disabled = !isConnected || !phases.includes(mission.phase);
  }
}

function drawTransport() {
  setText(byId("play"), playhead.isMoving ? "Hold" : "Play");
  byId("live").hidden = !mission.is_live;
  byId("live").setAttribute("aria-pressed", playhead.isFollowing);
  document.body.classList.toggle("past", Boolean(mission.is_live) && !playhead.isFollowing);
  timeline.drawCursor();
}

for (const order of Object.keys(APPLIES_IN)) {
  byId(order).onclick = async () => {
    playhead.toEnd();
    const reason = await giveOrder(order);
    const text = (refusal = reason && `Could not ${order}: ${reason}.`);
    drawNotice();
    setTimeout(() => {
      if (refusal === text) refusal = "";
      drawNotice();
    }, REFUSAL_MS);
  };
}
byId("play").onclick = () => playhead.toggle();
byId("live").onclick = () => playhead.toEnd();
byId("back").onclick = () => timeline.skip(-1);
byId("forward").onclick = () => timeline.skip(1);
byId("rate").onchange = ({ target }) => (playhead.rate = Number(target.value));

const KEYS = {
  " ": () => playhead.toggle(),
  ArrowLeft: (big) => playhead.seek(playhead.time_s - (big ? 5 : 0.2)),
  ArrowRight: (big) => playhead.seek(playhead.time_s + (big ? 5 : 0.2)),
  PageUp: () => timeline.skip(-1),
  PageDown: () => timeline.skip(1),
  Home: () => playhead.seek(-Infinity),
  End: () => playhead.toEnd(),
};
document.onkeydown = (event) => {
  const isTaken = event.target.closest(event.key === " " ? "button, select, [role=button]" : "select");
  if (!Object.hasOwn(KEYS, event.key) || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key](event.shiftKey);
};

new ResizeObserver(() => {
  drawMap(mission);
  drawValues(mission.values);
  timeline.draw(mission);
}).observe(document.querySelector("main"));
