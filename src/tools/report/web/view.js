// What the reader has chosen. Every part of the page draws itself from this.

/** @typedef {'run' | 'range' | 'frame'} Change Each implies those after it. */

class View {
  /**
   * @param {Run[]} runs
   * @param {Group[]} groups
   */
  constructor(runs, groups) {
    const run = runs[0];
    this.runs = runs;
    /** The runs that share a colour: a group's, or with only one group, each run alone. */
    this.teams =
      groups.length > 1
        ? groups.map((group) => group.runs.map((index) => runs[index]))
        : runs.map((one) => [one]);
    this.teams.forEach((team, index) => team.forEach((one) => (one.colour = colourOf(index))));
    for (const { label, runs: own } of groups.length > 1 ? groups : []) {
      for (const index of own) runs[index].legend = label;
    }
    this.run = run;
    this.from = run.begin;
    this.to = run.end;
    this.frame = run.times.length >> 1;
    this.overlay = this.teams.length <= PALETTE_SIZE; // More could not be told apart.
    this.clip = false;
    /** @type {?{id: string, frames: Uint32Array}} The finding whose frames are marked. */
    this.marked = null;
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

  /** The runs to draw, one of each colour, and the chosen one last so that it lies on top. */
  shown() {
    const place = Math.max(...this.teams.map((team) => team.indexOf(this.run)));
    const others = this.teams.filter((team) => this.overlay && !team.includes(this.run));
    return [...others.map((team) => team[Math.min(place, team.length - 1)]), this.run];
  }

  /** @param {Run} run */
  showRun(run) {
    const whole = this.from <= this.run.begin && this.to >= this.run.end;
    const time = this.run.times[this.frame];
    this.run = run;
    this.marked = null;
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

  /**
   * Goes to the frame that shows a finding most, and marks the others.
   * @param {string} id
   * @param {Uint32Array} frames
   * @param {number} worst
   */
  mark(id, frames, worst) {
    // Hitches are always marked.
    this.marked = frames.length > 0 && id !== 'hitches' ? { id, frames } : null;
    this.closeUp(worst);
  }

  unmark() {
    this.marked = null;
    this.changed('range');
  }

  /** The frames of the marked finding, or else the hitches. */
  markers() {
    return this.marked?.frames ?? this.run.allHitchFrames;
  }

  /** @param {1 | -1} direction Wraps around. */
  stepToMarker(direction) {
    const frames = this.markers();
    const from = this.frame + (direction > 0 ? 1 : 0);
    const index = bisect(frames.length, (at) => frames[at] >= from) - (direction > 0 ? 0 : 1);
    if (frames.length > 0) this.closeUp(frames[(index + frames.length) % frames.length]);
  }
}
