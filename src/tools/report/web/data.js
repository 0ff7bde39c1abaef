// What html.cpp writes into the page, and how it is unpacked.

/**
 * @typedef {{headline: string, detail: string}} Verdict
 * @typedef {{title: string, paragraphs: string[], table: string[][]}} Section
 * @typedef {{mean: ?number, p50: ?number, p99: ?number, source?: ?string}} Summary
 * @typedef {'frameTime' | 'displayInterval' | 'latency' | 'animationError'} ColumnName
 *
 * @typedef {object} Finding
 * @property {string} id
 * @property {'info' | 'warning' | 'critical'} severity
 * @property {[number, number]} frames
 * @property {string} title
 * @property {string} summary
 * @property {string} remedy
 *
 * @typedef {object} Hitch
 * @property {number} frame
 * @property {number} time_s
 * @property {number} length_ms
 * @property {?string} stage
 * @property {?boolean} seen
 * @property {?number} dropped_frames
 * @property {?number} recovery_ms
 * @property {number} refill_frames
 *
 * @typedef {object} Figures A run as `--json` prints it.
 * @property {string} label
 * @property {?string} display
 * @property {?number} refresh_hz
 * @property {?number} presented_fps
 * @property {?number} displayed_fps
 * @property {?number} vblanks
 * @property {?number} missed_vblanks
 * @property {Summary} latency_ms
 * @property {Summary} animation_error_ms
 * @property {Summary} frame_time_ms
 * @property {{percentile: ?number, worst_mean: ?number}} low_1pct_fps
 * @property {{count: ?number, absorbed: ?number, longest_ms: ?number, list: ?Hitch[]}} hitches
 * @property {?number} faults
 * @property {Finding[]} findings
 * @property {string[]} notes
 *
 * @typedef {object} PackedRun Each long array is the id of the element that holds it.
 * @property {Figures} figures
 * @property {Verdict} verdict
 * @property {boolean} healthy
 * @property {string} blindSpots
 * @property {Section[]} sections
 * @property {?string} timeSteps
 * @property {Record<ColumnName, ?string>} columns
 * @property {{names: string[], labels: string[], slices: ?string}} lanes
 *
 * @typedef {object} Report
 * @property {string} title
 * @property {Verdict} verdict
 * @property {string[]} cautions
 * @property {string[][]} table
 * @property {Section[]} sections
 * @property {PackedRun[]} runs
 *
 * @typedef {object} Slice As in slices.hpp, with times in seconds.
 * @property {number} frame
 * @property {number} begin
 * @property {number} end
 * @property {number} lane
 * @property {number} row
 * @property {string} kind
 * @property {string} label
 * @property {?{lane: number, frame: number, time: number}} cause
 */

const SLICE_KINDS = ['work', 'wait', 'queued', 'shown', 'missed', 'marker'];
const SLICE_FIELDS = 10;
const PALETTE_SIZE = 6;

/**
 * @param {?string} id
 * @returns {?Float32Array}
 */
function unpack(id) {
  if (id === null) return null;
  const holder = byId(id);
  const binary = atob(holder.textContent ?? '');
  holder.remove();
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/**
 * The first index below `count` that has reached a point, or `count`.
 * @param {number} count
 * @param {(index: number) => boolean} reached
 */
function bisect(count, reached) {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

class Run {
  /**
   * @param {PackedRun} packed
   * @param {number} index
   */
  constructor(packed, index) {
    this.packed = packed;
    this.figures = packed.figures;
    this.hitches = packed.figures.hitches.list ?? [];
    this.colour = `--run-${index % PALETTE_SIZE}`;
    /** @type {Record<ColumnName, ?Float32Array>} Milliseconds; NaN where unknown. */
    this.columns = {
      frameTime: unpack(packed.columns.frameTime),
      displayInterval: unpack(packed.columns.displayInterval),
      latency: unpack(packed.columns.latency),
      animationError: unpack(packed.columns.animationError),
    };
    const steps = unpack(packed.timeSteps) ?? new Float32Array(1);
    this.times = new Float64Array(steps.length);
    for (let i = 0, ms = 0; i < steps.length; i++) this.times[i] = (ms += steps[i]) / 1000;
    this.begin = this.times[0];
    this.end = Math.max(this.times[steps.length - 1], this.begin + 0.001);
    this.slices = unpack(packed.lanes.slices) ?? new Float32Array(0);
    /** How many rows each lane needs. */
    this.laneRows = packed.lanes.names.map(() => 0);
    for (let at = 0; at < this.slices.length; at += SLICE_FIELDS) {
      const [lane, row] = [this.slices[at + 3], this.slices[at + 4]];
      this.laneRows[lane] = Math.max(this.laneRows[lane], row + 1);
    }
  }

  /** @param {number} time */
  covers(time) {
    return time >= this.begin && time <= this.end;
  }

  /**
   * The first frame at or after a time, or else the last.
   * @param {number} time
   */
  frameAt(time) {
    return bisect(this.times.length - 1, (frame) => this.times[frame] >= time);
  }

  /**
   * @param {number} first
   * @param {number} last
   * @returns {Slice[]} Of those frames.
   */
  slicesOf(first, last) {
    const count = this.slices.length / SLICE_FIELDS;
    const slices = [];
    for (let i = bisect(count, (at) => this.slices[at * SLICE_FIELDS] >= first); i < count; i++) {
      const [frame, begin, end, lane, row, kind, label, causeLane, causeFrame, causeTime] =
        this.slices.subarray(i * SLICE_FIELDS, (i + 1) * SLICE_FIELDS);
      if (frame > last) break;
      const at = (/** @type {number} */ ms) => this.times[frame] + ms / 1000;
      slices.push({
        frame,
        lane,
        row,
        begin: at(begin),
        end: at(end),
        kind: SLICE_KINDS[kind],
        label: this.packed.lanes.labels[label],
        cause: isNaN(causeTime)
          ? null
          : { lane: causeLane, frame: causeFrame, time: at(causeTime) },
      });
    }
    return slices;
  }
}
