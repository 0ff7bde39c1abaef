// Linked charts of frame time, latency and animation error.

/** @typedef {{run: Run, values: Float32Array, name: string, colour: string, faint: boolean}} Source */

/**
 * The lowest and highest value for each pixel, so that no spike is lost however long the run.
 * @param {Source} source
 * @param {number} from
 * @param {number} to
 * @param {number} pixels
 */
function envelope({ run, values }, from, to, pixels) {
  /** @type {[number, number][]} */
  const points = [];
  const { times } = run;
  const last = run.frameAt(to);
  for (let frame = Math.max(run.frameAt(from) - 1, 0); frame <= last;) {
    const pixelEnd = times[frame] + (to - from) / pixels;
    let low = -1;
    let high = -1;
    do {
      const value = values[frame];
      if (isNaN(value)) continue;
      if (low < 0 || value < values[low]) low = frame;
      if (high < 0 || value > values[high]) high = frame;
    } while (++frame <= last && times[frame] < pixelEnd);
    if (low < 0) continue;
    for (const kept of new Set([Math.min(low, high), Math.max(low, high)])) {
      points.push([times[kept], values[kept]]);
    }
  }
  return points;
}

/**
 * @param {Line[]} lines
 * @param {boolean} clip
 * @param {boolean} signed
 */
function valueRange(lines, clip, signed) {
  const tops = lines.map(({ points }) => {
    const sizes = Float64Array.from(points, ([, value]) => Math.abs(value)).sort();
    const largest = sizes[sizes.length - 1] ?? 0;
    return clip ? Math.min(largest, 1.5 * (sizes[Math.floor(sizes.length * 0.9)] ?? 0)) : largest;
  });
  const top = Math.max(1, ...tops) * 1.12;
  return [signed ? -top : 0, top];
}

class TimeChart {
  /**
   * @param {View} view
   * @param {string} title
   * @param {ColumnName} column
   */
  constructor(view, title, column) {
    this.view = view;
    this.column = column;
    this.plot = new Plot(byId('timeline'), `${title} (ms)`, ' s', '');
    this.band = el('div.band');
    this.plot.area.append(this.band);
    /** @type {Source[]} */
    this.sources = [];
  }

  draw() {
    const { view, plot, column } = this;
    const runs = view.shown();
    this.sources = runs.flatMap((run) => {
      const values = run.columns[column];
      const name = runs.length > 1 ? run.figures.label : 'per frame';
      return values ? [{ run, values, name, colour: run.colour, faint: run !== view.run }] : [];
    });
    const onScreen = view.run.columns.displayInterval;
    if (column === 'frameTime' && onScreen && runs.length === 1) {
      const name = 'between flips';
      this.sources.unshift({
        run: view.run,
        values: onScreen,
        name,
        colour: '--second',
        faint: false,
      });
    }
    plot.element.hidden = this.sources.length === 0;
    if (plot.element.hidden) return;

    const pixels = plot.area.clientWidth;
    const lines = this.sources.map((source) => ({
      ...source,
      points: envelope(source, view.from, view.to, pixels),
    }));
    const frames = view.run.frameAt(view.to) - view.run.frameAt(view.from);
    plot.draw(lines, {
      dateWindow: [view.from, view.to],
      valueRange: valueRange(lines, view.clip, column === 'animationError'),
      strokeWidth: frames < pixels ? 1.5 : 1,
      drawPoints: frames < pixels / 6,
      pointSize: 2,
      underlayCallback: (/** @type {CanvasRenderingContext2D} */ pen) => this.markHitches(pen),
    });
  }

  /** @param {CanvasRenderingContext2D} pen */
  markHitches(pen) {
    if (this.column !== 'frameTime') return;
    const { graph } = this.plot;
    const [seen, absorbed] = [themeColour('--critical'), themeColour('--second')];
    for (const hitch of this.view.run.hitches) {
      const x = graph.toDomXCoord(hitch.time_s);
      pen.fillStyle = hitch.seen === false ? absorbed : seen;
      pen.fill(new Path2D(`M${x - 3.5} 0h7l-3.5 6z`));
    }
  }

  /**
   * Marks a range, or a moment, and reads the lines off at its end.
   * @param {number} from
   * @param {number} to
   */
  mark(from, to) {
    const { plot, view } = this;
    const [left, right] = [from, to]
      .map((time) => plot.graph.toDomXCoord(time))
      .sort((a, b) => a - b);
    this.band.hidden = to < view.from || to > view.to;
    Object.assign(this.band.style, { left: `${left}px`, width: `${right - left}px` });
    const order = (/** @type {Source} */ source) => view.runs.indexOf(source.run);
    plot.showLegend(
      [...this.sources]
        .sort((one, other) => order(one) - order(other))
        .map((source) => {
          const value = source.run.covers(to) ? source.values[source.run.frameAt(to)] : NaN;
          return { ...source, reading: isNaN(value) ? '–' : fixed(value, 2) };
        }),
    );
  }

  /** @param {MouseEvent} event */
  timeAt(event) {
    const x = event.clientX - this.plot.area.getBoundingClientRect().left;
    return clamp(this.plot.graph.toDataXCoord(x), this.view.from, this.view.to);
  }
}

/**
 * The slowest frame within a few pixels, since a spike is what a click is usually meant for.
 * @param {View} view
 * @param {number} time
 */
function frameMeant({ run, from, to }, time) {
  const reach = (to - from) / 250;
  const values = run.columns.frameTime;
  let best = run.frameAt(time - reach);
  for (let frame = best, last = run.frameAt(time + reach); values && frame < last; frame++) {
    if (values[frame] > values[best]) best = frame;
  }
  return best;
}

/**
 * @param {View} view
 * @param {TimeChart} chart
 * @param {(from?: number, to?: number) => void} mark
 */
function followPointer(view, chart, mark) {
  const { area } = chart.plot;
  /** @type {?{time: number, x: number}} */
  let pressed = null;
  area.onpointerdown = (event) => {
    if (event.button !== 0) return;
    pressed = { time: chart.timeAt(event), x: event.clientX };
    area.setPointerCapture(event.pointerId);
  };
  area.onpointermove = (event) => {
    const time = chart.timeAt(event);
    if (pressed) mark(pressed.time, time);
    else mark(view.run.times[frameMeant(view, time)]);
  };
  area.onpointerup = (event) => {
    if (!pressed) return;
    const time = chart.timeAt(event);
    if (Math.abs(event.clientX - pressed.x) < 5) view.pick(frameMeant(view, time));
    else view.showRange(Math.min(pressed.time, time), Math.max(pressed.time, time));
    pressed = null;
  };
  area.onpointerleave = area.onpointercancel = () => {
    pressed = null;
    mark();
  };
  area.ondblclick = () => view.showRange(0, Infinity);
}

/** @param {View} view */
function buildTimeline(view) {
  const charts = [
    new TimeChart(view, 'Frame time', 'frameTime'),
    new TimeChart(view, 'Latency', 'latency'),
    new TimeChart(view, 'Animation error', 'animationError'),
  ];
  const mark = (from = view.run.times[view.frame], to = from) =>
    charts.forEach((chart) => chart.mark(from, to));
  view.on('range', () => charts.forEach((chart) => chart.draw()));
  view.on('frame', mark);
  for (const chart of charts) followPointer(view, chart, mark);

  const zoomIn = (byId('zoom-in').onclick = () => view.zoom(0.5));
  const zoomOut = (byId('zoom-out').onclick = () => view.zoom(2));
  const reset = (byId('zoom-reset').onclick = () => view.showRange(0, Infinity));
  onKeys(byId('timeline'), {
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    0: reset,
    arrowleft: () => view.pan(-0.25),
    arrowright: () => view.pan(0.25),
    n: () => view.stepToHitch(1),
    p: () => view.stepToHitch(-1),
  });
  byId('overlay-label').hidden = view.runs.length < 2;
  for (const option of /** @type {const} */ (['overlay', 'clip'])) {
    const box = /** @type {HTMLInputElement} */ (byId(option));
    box.checked = view[option];
    box.onchange = () => {
      view[option] = box.checked;
      view.changed('range');
    };
  }
  return charts;
}
