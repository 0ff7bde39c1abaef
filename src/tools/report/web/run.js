// One run, unpacked from the page.

const SLICE_KINDS = ['work', 'wait', 'queued', 'shown', 'missed', 'marker'];
const SLICE_FIELDS = 10;
const PALETTE_SIZE = 6;

/** @param {number} index */
function colourOf(index) {
  return `--run-${index % PALETTE_SIZE}`;
}

/** @param {?string} id */
function unpack(id) {
  if (id === null) return new ArrayBuffer(0);
  const holder = byId(id);
  const binary = atob(holder.textContent ?? '');
  holder.remove();
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes.buffer;
}

/**
 * A sensor's column ends at its last reading.
 * @param {string} id
 * @param {number} frames
 */
function unpackColumn(id, frames) {
  const values = new Float32Array(unpack(id));
  if (values.length >= frames) return values;
  const whole = new Float32Array(frames).fill(NaN);
  whole.set(values);
  return whole;
}

/**
 * Of the known values, from an even sample where there are very many; NaN if there are none.
 * @param {Float32Array} values
 * @param {number} share
 */
function quantile(values, share) {
  const sample = [];
  const step = Math.max(1, values.length / 20000);
  for (let at = 0; at < values.length; at += step) {
    if (!isNaN(values[Math.floor(at)])) sample.push(values[Math.floor(at)]);
  }
  return Float32Array.from(sample).sort()[Math.ceil(sample.length * share) - 1] ?? NaN;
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
  /** @param {PackedRun} packed */
  constructor(packed) {
    this.packed = packed;
    this.figures = packed.figures;
    this.hitches = packed.figures.hitches.list ?? [];
    this.colour = colourOf(0);
    this.legend = packed.figures.label; // What its colour stands for.
    const steps = packed.timeSteps
      ? new Float32Array(unpack(packed.timeSteps))
      : new Float32Array(1);
    /** @type {Record<string, ?Float32Array>} NaN where unknown. */
    this.columns = {};
    for (const [name, id] of Object.entries(packed.columns)) {
      this.columns[name] = id === null ? null : unpackColumn(id, steps.length);
    }
    const framesIn = (/** @type {?string} */ id) => new Uint32Array(unpack(id));
    this.faultyFrames = packed.faultyFrames.map(framesIn);
    const [seen, absorbed] = [packed.hitchFrames.seen, packed.hitchFrames.absorbed].map(framesIn);
    this.hitchFrames = { seen, absorbed };
    this.allHitchFrames = Uint32Array.from([...seen, ...absorbed]).sort();
    this.times = new Float64Array(steps.length);
    for (let i = 0, ms = 0; i < steps.length; i++) this.times[i] = (ms += steps[i]) / 1000;
    this.begin = this.times[0];
    this.end = Math.max(this.times[steps.length - 1], this.begin + 0.001);
    this.slices = new Float32Array(unpack(packed.lanes.slices));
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

  /** @param {number} time */
  frameNear(time) {
    const after = this.frameAt(time);
    const before = this.frameAt(this.times[Math.max(after - 1, 0)]);
    return time - this.times[before] < this.times[after] - time ? before : after;
  }

  /**
   * The first frame within a span of time, and the one after its last. They are equal if it has none.
   * @param {number} from
   * @param {number} to
   */
  framesBetween(from, to) {
    const { times } = this;
    const slack = 1e-6; // Times are sums of rounded steps.
    return [
      bisect(times.length, (frame) => times[frame] >= from - slack),
      bisect(times.length, (frame) => times[frame] > to + slack),
    ];
  }

  /** @param {number} frame */
  nameOf(frame) {
    return `${this.packed.sampled ? 'sample' : 'frame'} ${frame}`;
  }

  /**
   * @param {Run} other
   * @param {string} column
   */
  measuresLike(other, column) {
    const source = this.packed.sources[column];
    return this === other || (source !== '' && source === other.packed.sources[column]);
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
