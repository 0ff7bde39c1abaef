// What the reader has chosen. Every part of the page draws itself from this.

/** @typedef {'run' | 'range' | 'frame'} Change Each implies those after it. */

class View {
  /**
   * @param {Run[]} runs
   * @param {Run} run
   */
  constructor(runs, run) {
    this.runs = runs;
    this.run = run;
    this.from = run.begin;
    this.to = run.end;
    this.frame = run.times.length >> 1;
    this.overlay = runs.length <= PALETTE_SIZE; // More could not be told apart.
    this.clip = false;
    /** @type {Record<Change, (() => void)[]>} */
    this.listeners = { run: [], range: [], frame: [] };
  }

  /**
   * @param {Change} change
   * @param {() => void} listener
   */
  on(change, listener) {
    this.listeners[change].push(listener);
  }

  /** @param {Change} change */
  changed(change) {
    const { run, range, frame } = this.listeners;
    const affected = { run: [...run, ...range, ...frame], range: [...range, ...frame], frame };
    for (const listener of affected[change]) listener();
  }

  /** The runs to draw, the chosen one last so that it lies on top. */
  shown() {
    return [...this.runs.filter((run) => this.overlay && run !== this.run), this.run];
  }

  /** @param {Run} run */
  showRun(run) {
    const whole = this.from <= this.run.begin && this.to >= this.run.end;
    const time = this.run.times[this.frame];
    this.run = run;
    this.frame = run.covers(time) ? run.frameAt(time) : run.times.length >> 1;
    if (whole || !run.covers(this.from) || !run.covers(this.to)) {
      [this.from, this.to] = [run.begin, run.end];
    }
    this.changed('run');
  }

  /**
   * Keeps the range within the run.
   * @param {number} from
   * @param {number} to
   */
  showRange(from, to) {
    const { begin, end } = this.run;
    const length = Math.max(to - from, 0.02);
    this.from = clamp(from, begin, end - length);
    this.to = Math.min(this.from + length, end);
    this.changed('range');
  }

  /**
   * About the chosen frame, if it is in sight.
   * @param {number} factor
   */
  zoom(factor) {
    const time = this.run.times[this.frame];
    const centre = time >= this.from && time <= this.to ? time : (this.from + this.to) / 2;
    this.showRange(centre - (centre - this.from) * factor, centre + (this.to - centre) * factor);
  }

  /** @param {number} share Of the range. */
  pan(share) {
    const step = (this.to - this.from) * share;
    this.showRange(this.from + step, this.to + step);
  }

  /** @param {number} frame */
  pick(frame) {
    this.frame = clamp(frame, 0, this.run.times.length - 1);
    this.changed('frame');
  }

  /**
   * Picks a frame and zooms to its neighbours.
   * @param {number} frame
   */
  closeUp(frame) {
    const { times } = this.run;
    this.frame = frame;
    this.showRange(times[Math.max(frame - 60, 0)], times[Math.min(frame + 60, times.length - 1)]);
  }

  /** @param {1 | -1} direction */
  stepToHitch(direction) {
    const ahead = this.run.hitches.filter((hitch) => (hitch.frame - this.frame) * direction > 0);
    const candidates = ahead.length > 0 ? ahead : this.run.hitches;
    const hitch = candidates[direction > 0 ? 0 : candidates.length - 1];
    if (hitch) this.closeUp(hitch.frame);
  }
}
