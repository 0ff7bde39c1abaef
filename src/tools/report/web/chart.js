// A chart of some of the frames' values over the time in view.

/** @typedef {{run: Run, values: Float32Array, name: string, colour: string, faint: boolean}} Source */

/**
 * @typedef {object} ChartKind
 * @property {string} title With its unit.
 * @property {() => Source[]} sources The line that matters most comes last.
 * @property {number} [decimals] Of a reading.
 * @property {boolean} [signed]
 * @property {boolean} [marked] Whether it carries the markers of hitches and findings.
 */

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

/**
 * One column of each run in view. A run that measures it in another way is left out, since the
 * lines would invite a comparison that means nothing.
 * @param {View} view
 * @param {string} column
 * @returns {Source[]}
 */
function sourcesAcrossRuns(view, column) {
  const runs = view.run.columns[column] ? view.shown() : [];
  return runs.flatMap((run) => {
    const values = run.columns[column];
    if (!values || !run.measuresLike(view.run, column)) return [];
    const name = runs.length > 1 ? run.legend : '';
    return [{ run, values, name, colour: run.colour, faint: run !== view.run }];
  });
}

class TimeChart {
  /**
   * @param {View} view
   * @param {HTMLElement} parent
   * @param {ChartKind} kind
   */
  constructor(view, parent, kind) {
    this.view = view;
    this.kind = kind;
    this.plot = new Plot(parent, kind.title, ' s', '');
    this.band = el('div.band');
    this.plot.area.append(this.band);
    /** @type {Source[]} */
    this.sources = [];
  }

  /** Comes before any chart is drawn, as one chart's width can depend on which others are shown. */
  findSources() {
    this.sources = this.kind.sources();
    this.plot.element.hidden = this.sources.length === 0;
  }

  draw() {
    const { view, plot, kind } = this;
    if (plot.element.hidden) return;
    const pixels = plot.area.clientWidth;
    const lines = this.sources.map((source) => ({
      ...source,
      points: envelope(source, view.from, view.to, pixels),
    }));
    const frames = view.run.frameAt(view.to) - view.run.frameAt(view.from);
    plot.draw(lines, {
      dateWindow: [view.from, view.to],
      valueRange: valueRange(lines, view.clip, kind.signed ?? false),
      strokeWidth: frames < pixels ? 1.5 : 1,
      drawPoints: frames < pixels / 6,
      pointSize: 2,
      underlayCallback: (/** @type {CanvasRenderingContext2D} */ pen) => {
        if (kind.marked) drawMarkers(view, plot.graph, pen);
      },
    });
  }

  /**
   * Marks a frame, and reads each line off there.
   * @param {number} frame Of the chosen run.
   * @param {number} [since] The time at which a drag began.
   */
  mark(frame, since) {
    const { plot, view } = this;
    if (plot.element.hidden) return;
    const time = view.run.times[frame];
    const [left, right] = [since ?? time, time]
      .map((at) => plot.graph.toDomXCoord(clamp(at, view.from, view.to)))
      .sort((a, b) => a - b);
    this.band.hidden = since === undefined && (time < view.from || time > view.to);
    Object.assign(this.band.style, { left: `${left}px`, width: `${right - left}px` });

    const overlaid = this.sources.some(({ run }) => run !== view.run);
    const readings = [...this.sources]
      .sort((one, other) => view.runs.indexOf(one.run) - view.runs.indexOf(other.run))
      .map(({ run, values, name, colour }) => {
        if (run !== view.run && !run.covers(time)) return { name, colour, reading: '–' };
        const own = run === view.run ? frame : run.frameNear(time);
        const reading = isNaN(values[own]) ? '–' : fixed(values[own], this.kind.decimals ?? 2);
        return { name, colour, reading, note: overlaid ? run.nameOf(own) : '' };
      });
    plot.showLegend(readings, overlaid ? '' : `${view.run.nameOf(frame)} at ${fixed(time, 3)} s`);
  }
}

/**
 * Makes charts that share the view's range and one cursor.
 * @param {View} view
 * @param {[HTMLElement, ChartKind][]} kinds
 */
function buildCharts(view, kinds) {
  const charts = kinds.map(([parent, kind]) => new TimeChart(view, parent, kind));
  /** @type {(frame?: number, since?: number) => void} */
  const mark = (frame = view.frame, since) => charts.forEach((chart) => chart.mark(frame, since));
  view.on('range', () => {
    for (const chart of charts) chart.findSources();
    for (const chart of charts) chart.draw();
  });
  view.on('frame', mark);
  for (const chart of charts) followPointer(chart, mark);
  return charts;
}
