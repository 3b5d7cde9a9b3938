// Which moment the page shows: the robot's present, a held one, or one that plays on.

import { clamp } from "./dom.js";

const PLAY_EVERY_MS = 40;

export class Playhead {
  constructor(onMove) {
    this.onMove = onMove;
    this.rate = 1;
    this.reset();
  }

  reset() {
    clearInterval(this.timer);
    Object.assign(this, { at_s: null, timer: null, span: null, isLive: true });
  }

  get isFollowing() { return this.at_s === null; }
  get isMoving() { return this.isFollowing || this.timer !== null; }
  get time_s() { return this.at_s ?? this.span?.[1] ?? 0; }

  seek(time_s) {
    if (!this.span) return;
    this.stopTimer();
    this.at_s = clamp(time_s, ...this.span);
    this.onMove();
  }

  toEnd() {
    if (!this.isLive) return this.seek(Infinity);
    this.stopTimer();
    this.at_s = null;
    this.onMove();
  }

  toggle() {
    if (this.isMoving) return this.seek(this.time_s);
    if (this.at_s >= this.span[1]) this.at_s = this.span[0];
    let last = performance.now();
    this.timer = setInterval(() => {
      const now = performance.now();
      this.at_s += ((now - last) / 1000) * this.rate;
      last = now;
      if (this.at_s >= this.span[1]) this.toEnd();
      else this.onMove();
    }, PLAY_EVERY_MS);
    this.onMove();
  }

  stopTimer() {
    clearInterval(this.timer);
    this.timer = null;
  }
}
