// The header's account of what the robot is doing and why, and the list of failures.

import { byId, html, inWords, setText, show } from "./dom.js";

export const endedBy = (step, time_s) => step.end_s !== null && step.end_s <= time_s;
export const seconds = (mission, time_s) => `${(time_s - mission.zero_s).toFixed(1)} s`;
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

export function drawStory(mission) {
  const [phase, headline, why = ""] = tell(mission);
  setText(byId("title"), mission.title);
  setText(byId("phase"), phase);
  setText(byId("headline"), headline);
  setText(byId("why"), why);
  byId("why").title = why;
  document.body.dataset.phase = phase;
  document.title = `${phase} · Rerack`;
}

function tell(mission) {
  const { tree, values, verdict } = mission;
  if (values?.moves_tried && (!tree || tree.phase === "unstarted")) {
    const tried = values.episode.map(inWords).join(", ");
    const why = tried && `Tried ${tried}. The referee paid ${values.reward.toFixed(0)}.`;
    return ["learning", "Learning from reward where each dumbbell belongs", why];
  }
  if (!tree?.rows) return ["waiting", "No mission yet", tree?.error];
  if (tree.phase === "unstarted") return ["not started", "The mission has not been started"];
  if (tree.phase === "waiting") return ["waiting", "Waiting for the robot to be ready"];
  if (tree.phase === "paused") return ["paused", "Paused", "The base and the arm stand still. The gripper keeps its load."];
  if (tree.phase === "over") return ending(tree, verdict);
  return doing(mission);
}

function doing({ tree, values, steps, time_s }) {
  const leaf = tree.rows.findLast((row) => row.status === "RUNNING");
  const activity = [leaf?.name, leaf?.kind === "skill" && leaf.feedback].filter(Boolean).join(": ");
  const headline = [tree.move && inWords(tree.move), activity].filter(Boolean).join(" — ");
  const step = steps.findLast((each) => each.kind === "skill" && each.start_s <= time_s);
  const failure = steps.findLast((each) => each.status === "FAILURE" && endedBy(each, time_s));
  if (failure && (step.is_recovery || step === failure)) {
    return ["recovering", headline, `“${failure.name}” failed: ${failure.message}`];
  }
  return ["running", headline, tree.move ? reason(values) : "Finding the dumbbells and the blocks."];
}

function reason(values) {
  const column = values?.columns?.find(({ state }) => state === values.state);
  if (!column || !values.chosen) return "";
  const value = column.values[values.moves.findIndex((move) => `${move}` === `${values.chosen}`)];
  const legal = column.values.filter((each) => each !== null);
  const equals = legal.filter((each) => each === value).length;
  const rank = value < Math.max(...legal) ? "is the best that can still be made"
    : equals > 1 ? `is one of ${equals} equally good, and looks the easiest`
    : legal.length > 1 ? `is the best of ${legal.length}` : "is the only one left";
  return `In state ${values.state} this move has Q = ${Number(value?.toPrecision(3))}. It ${rank}.`;
}

function ending(tree, verdict) {
  const isSuccess = verdict ? verdict.success : tree.rows[0].status === "SUCCESS";
  const counts = [counted(tree.recoveries, "recovery", "recoveries")];
  if (verdict) counts.push(counted(verdict.collisions, "collision", "collisions"));
  const why = [tree.failure && `The tree says: ${tree.failure}.`, verdict && `Referee: ${verdict.reason}.`];
  const time = `${tree.robot_time_s.toFixed(1)} s, with ${counts.join(" and ")}`;
  return [
    isSuccess ? "success" : "failed",
    `${isSuccess ? "Done in" : "Ended after"} ${time}`,
    why.filter(Boolean).join(" "),
  ];
}

export function drawFailures(mission, playhead) {
  const failures = mission.steps.filter((step) => step.status === "FAILURE");
  const list = byId("failures");
  const key = failures.map((step) => step.end_s).join();
  // Rebuilding it for each frame would swallow a click.
  if (list.dataset.key !== key) {
    list.dataset.key = key;
    setText(byId("tally"), failures.length ? "click to go there" : "");
    show(list, ...failures.map((step) => {
      const button = html("button", {}, html("time", {}, seconds(mission, step.end_s)),
        html("b", {}, step.name), html("span", {}, step.message));
      button.onclick = () => playhead.seek(step.end_s);
      return html("li", {}, button);
    }));
    if (playhead.isFollowing) list.scrollTop = list.scrollHeight;
  }
  failures.forEach((step, index) => {
    list.children[index].classList.toggle("ahead", !endedBy(step, mission.time_s));
  });
}
