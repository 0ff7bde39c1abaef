// Draws a stretch of the pipeline as swim lanes over the vblank track.

const LANE = { top: 24, row: 28, queueRow: 17, gap: 7, axis: 20 };

/**
 * False where a capture gives a stage's span, but not how much of it was work.
 * @param {Slice} slice
 */
function isKnownWork(slice) {
  return slice.kind === 'work' && slice.label === 'Frame';
}

class LaneDrawing {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Run} run
   * @param {Slice[]} slices
   * @param {number} from
   * @param {number} to
   * @param {number} chosen A frame.
   */
  constructor(canvas, run, slices, from, to, chosen) {
    this.run = run;
    this.slices = slices;
    this.from = from;
    this.to = to;
    this.chosen = chosen;
    this.width = canvas.clientWidth;

    /** @type {Map<number, {top: number, rowHeight: number, rows: number}>} */
    this.lanes = new Map();
    this.bottom = LANE.top;
    run.laneRows.forEach((rows, lane) => {
      if (rows === 0) return;
      const rowHeight = rows > 1 ? LANE.queueRow : LANE.row;
      this.lanes.set(lane, { top: this.bottom, rowHeight, rows });
      this.bottom += rows * rowHeight + LANE.gap;
    });

    const height = this.bottom + LANE.axis;
    canvas.style.height = `${height}px`;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = `500 11.5px ${getComputedStyle(canvas).fontFamily}`;
    this.pen.textBaseline = 'middle';
  }

  /** @param {number} time */
  x(time) {
    return ((time - this.from) / (this.to - this.from)) * this.width;
  }

  /**
   * Kept to just beyond what is in sight.
   * @param {Pick<Slice, 'begin' | 'end' | 'lane' | 'row'>} slice
   */
  box({ begin, end, lane, row }) {
    const { top, rowHeight } = this.lanes.get(lane) ?? { top: 0, rowHeight: 0 };
    const [left, right] = [begin, end].map((time) => clamp(this.x(time), -8, this.width + 8));
    return {
      x: left,
      y: top + row * rowHeight,
      w: Math.max(right - left - 1, 1),
      h: rowHeight - 1,
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  sliceAt(x, y) {
    return this.slices.find((slice) => {
      const box = this.box(slice);
      return x >= box.x - 2 && x <= box.x + box.w + 2 && y >= box.y && y <= box.y + box.h;
    });
  }

  /** They stand beside the canvas, so that they stay in sight when it scrolls. */
  laneNames() {
    return [...this.lanes].map(([lane, { top, rowHeight, rows }]) => {
      const name = el('span', this.run.packed.lanes.names[lane]);
      name.style.top = `${top + (rows * rowHeight) / 2}px`;
      return name;
    });
  }

  draw() {
    this.drawVblanks();
    const markersLast = (/** @type {Slice} */ slice) => Number(slice.kind === 'marker');
    for (const slice of [...this.slices].sort((a, b) => markersLast(a) - markersLast(b))) {
      this.drawSlice(slice);
    }
    const own = this.slices.filter((slice) => slice.frame === this.chosen);
    for (const slice of own) this.drawArrow(slice);
    this.drawLatency();
  }

  /** A line at each vblank, and its time from the chosen frame's start. */
  drawVblanks() {
    const { pen } = this;
    let labelledTo = 0;
    for (const { kind, begin } of this.slices) {
      if (kind !== 'shown' && kind !== 'missed') continue;
      const x = Math.round(this.x(begin));
      pen.fillStyle = themeColour('--line');
      pen.fillRect(x - 1, LANE.top - 4, 1, this.bottom - LANE.top + 2);
      if (x - 32 < labelledTo || x + 32 > this.width) continue;
      labelledTo = x + 32;
      const label = `${fixed((begin - this.run.times[this.chosen]) * 1000, 1)} ms`;
      pen.fillStyle = themeColour('--soft');
      pen.fillText(label, x - pen.measureText(label).width / 2, this.bottom + 8);
    }
  }

  /** @param {Slice} slice */
  drawSlice(slice) {
    const { pen } = this;
    const { x, y, w, h } = this.box(slice);
    if (x + w < 0 || x > this.width) return;
    if (slice.kind === 'marker') {
      pen.fillStyle = themeColour('--critical');
      pen.fill(new Path2D(`M${x} ${y + h / 2 - 5}l5 5l-5 5l-5 -5z`));
      return;
    }
    const missed = slice.kind === 'missed';
    const colour = missed ? '--critical' : `--run-${slice.frame % PALETTE_SIZE}`;
    const chosen = slice.frame === this.chosen;
    const waiting = !missed && slice.kind !== 'shown' && !isKnownWork(slice);
    const solid = missed || (chosen && !waiting);
    const shape = new Path2D();
    shape.roundRect(x, y, w, h, 4);
    pen.fillStyle = themeColour(colour, solid ? 1 : waiting ? 0.04 : 0.42);
    pen.fill(shape);
    if (waiting) {
      pen.save();
      pen.clip(shape);
      pen.strokeStyle = themeColour(colour, chosen ? 0.4 : 0.13);
      for (let at = x - h; at < x + w; at += 6)
        pen.stroke(new Path2D(`M${at} ${y + h}l${h} ${-h}`));
      pen.strokeStyle = themeColour(colour, chosen ? 1 : 0.2);
      pen.lineWidth = 2;
      pen.stroke(shape);
      pen.restore();
    }

    const left = Math.max(x, 0) + 6;
    const room = Math.min(x + w, this.width) - left - 3;
    const short = slice.label.replace(
      /^(Waits for|Held by|Blocked in|In) (the |a )?| (vblank|thread|queries|at some point)$/g,
      '',
    );
    const texts = slice.kind === 'wait' || missed ? [slice.label, short] : [`${slice.frame}`];
    pen.fillStyle = themeColour(solid ? '--on-colour' : chosen || !waiting ? '--text' : '--soft');
    pen.fillText(
      texts.find((text) => pen.measureText(text).width < room) ?? '',
      left,
      y + h / 2 + 1,
    );
  }

  /** @param {Slice} slice */
  drawArrow(slice) {
    if (!slice.cause || !this.lanes.has(slice.cause.lane)) return;
    const { pen } = this;
    const wait = this.box(slice);
    const cause = this.box({
      begin: slice.cause.time,
      end: slice.cause.time,
      lane: slice.cause.lane,
      row: 0,
    });
    const down = cause.y > wait.y ? 1 : -1;
    const [fromX, fromY] = [wait.x + wait.w - Math.min(wait.w / 2, 8), wait.y + wait.h / 2];
    const tipY = down > 0 || cause.y === wait.y ? cause.y : cause.y + cause.h;
    const way = cause.y === wait.y ? 1 : down;
    const bendY = cause.y === wait.y ? cause.y - 16 : (fromY + tipY) / 2;
    pen.strokeStyle = pen.fillStyle = themeColour('--text', 0.85);
    pen.lineWidth = 1.25;
    pen.stroke(
      new Path2D(
        `M${fromX} ${fromY}C${fromX} ${bendY} ${cause.x} ${bendY} ${cause.x} ${tipY - 6 * way}`,
      ),
    );
    pen.fill(
      new Path2D(
        `M${cause.x} ${tipY}l-4 ${-7 * way}h8zM${fromX} ${fromY - 2.5}a2.5 2.5 0 1 0 0.01 0z`,
      ),
    );
  }

  drawLatency() {
    const { pen, run, chosen } = this;
    const latency = run.columns.latency?.[chosen] ?? NaN;
    if (isNaN(latency)) return;
    const [left, right] = [this.x(run.times[chosen]), this.x(run.times[chosen] + latency / 1000)];
    pen.strokeStyle = pen.fillStyle = themeColour('--text');
    pen.lineWidth = 1;
    pen.stroke(new Path2D(`M${left} 21.5v-4H${right}v4`));
    const label = `latency ${fixed(latency, 1)} ms`;
    pen.fillText(label, Math.max(left, 0), 8);
  }
}
