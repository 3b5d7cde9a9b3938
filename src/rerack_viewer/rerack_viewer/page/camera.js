// The frame that the detector read, with what it found.

import { byId, inkOf, setText } from "./dom.js";

const STALE_S = 1.5;
const DIGIT_INK = "#b45309";
let wanted = null;

export async function drawCamera(frame) {
  const canvas = byId("camera");
  wanted = frame;
  const picture = frame?.jpeg && await decode(frame.jpeg);
  if (wanted !== frame) return picture?.close?.();
  canvas.hidden = !picture;
  canvas.parentElement.classList.toggle("blank", !picture);
  if (!picture) return;
  if (canvas.width !== picture.width) canvas.width = picture.width;
  if (canvas.height !== picture.height) canvas.height = picture.height;
  const pen = canvas.getContext("2d");
  pen.drawImage(picture, 0, 0);
  picture.close();
  for (const detection of frame.detections) mark(pen, detection, canvas.width);
  const labels = frame.detections.map(({ label }) => label).join(", ");
  canvas.setAttribute("aria-label", `The camera sees ${labels || "nothing that it knows"}`);
}

function decode(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return createImageBitmap(new Blob([bytes], { type: "image/jpeg" })).catch(() => null);
}

function mark(pen, { label, confidence, box: [x, y, width, height] }, fullWidth) {
  const size = fullWidth / 32;
  const ink = inkOf(label, DIGIT_INK);
  for (const [color, lineWidth] of [["#fff", size / 4], [ink, size / 8]]) {
    Object.assign(pen, { strokeStyle: color, lineWidth });
    pen.strokeRect(x, y, width, height);
  }
  const text = `${label} · ${Math.round(100 * confidence)}%`;
  pen.font = `600 ${size}px system-ui, sans-serif`;
  const room = pen.measureText(text).width + size / 2;
  const [left, top] = [Math.max(0, Math.min(x, fullWidth - room)), Math.max(0, y - 1.45 * size)];
  pen.fillStyle = ink;
  pen.fillRect(left, top, room, 1.35 * size);
  pen.fillStyle = "#fff";
  pen.fillText(text, left + size / 4, top + size);
}

export function noteCamera({ camera, time_s, tree }) {
  const age_s = time_s - camera?.time_s;
  const isStale = age_s > STALE_S && tree?.phase !== "over";
  const problem = camera?.error || (isStale && `no frame for ${age_s.toFixed(0)} s`);
  setText(byId("camera-note"), problem || "with what the detector found");
  byId("camera-note").classList.toggle("error", Boolean(problem));
}
