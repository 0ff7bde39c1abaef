// Histograms of the frames in the timeline's range.

const BINS = 100;
const PAST_P99 = 1.37; // Where the bins end. Not a round number, so no common frame time is on an edge.

/**
 * The percentage of frames in each bin, as a step for each, and the frames beyond the last bin.
 * @param {Float32Array} values
 * @param {number} top
 */
function histogram(values, top) {
  const counts = new Float64Array(BINS);
  let [total, beyond, slowest] = [0, 0, -1];
  for (let i = 0; i < values.length; i++) {
    if (isNaN(values[i])) continue;
    total++;
    if (values[i] < top) {
      counts[Math.max(Math.floor((values[i] / top) * BINS), 0)]++;
    } else if (beyond++ === 0 || values[i] > values[slowest]) {
      slowest = i;
    }
  }
  /** @type {[number, number][]} */
  const points = [...counts, 0].map((count, bin) => [(bin * top) / BINS, (100 * count) / total]);
  return { points: total > 0 ? points : [], total, beyond, slowest };
}

class DistributionChart {
  /**
   * @param {View} view
   * @param {string} title
   * @param {string} column
   */
  constructor(view, title, column) {
    this.view = view;
    this.column = column;
    this.plot = new Plot(byId('distribution'), `${title}, share of frames`, ' ms', '%');
    this.notes = el('div.beyond');
    this.plot.element.append(this.notes);
  }

  /**
   * @param {Source} source
   * @param {number} frame
   */
  showButton({ run, values }, frame) {
    const words = `${fixed(values[frame], 1)} ms, ${run.nameOf(frame)}`;
    return button(words, `Show ${run.nameOf(frame)} of ${run.figures.label}`, () => {
      if (run !== this.view.run) this.view.showRun(run);
      this.view.closeUp(frame);
      goTo('timeline');
    });
  }

  /** @param {Source[]} sources */
  draw(sources) {
    const { view, plot } = this;
    const inView = sources.map((source) => {
      const [first, end] = source.run.framesBetween(view.from, view.to);
      return { source, first, values: source.values.subarray(first, end) };
    });
    const top =
      PAST_P99 * Math.max(0.1, ...inView.map(({ values }) => quantile(values, 0.99) || 0));
    const lines = inView.map(({ source, first, values }) => ({
      ...source,
      first,
      ...histogram(values, top),
    }));
    plot.draw(lines, {
      dateWindow: [0, top],
      includeZero: true,
      stepPlot: true,
      fillGraph: true,
      fillAlpha: 0.2,
      strokeWidth: 1.5,
    });
    lines.sort((one, other) => view.runs.indexOf(one.run) - view.runs.indexOf(other.run));
    plot.showLegend(
      lines.map(({ name, colour, total }) => ({
        name,
        colour,
        note: total > 0 ? counted(total, 'frame', 'frames') : 'no frames in view',
      })),
    );
    const notes = lines
      .filter(({ beyond }) => beyond > 0)
      .map((line) => {
        const count = counted(line.beyond, 'frame', 'frames');
        const share = fixed((100 * line.beyond) / line.total, 2);
        const words = `${count} (${share}%) beyond ${fixed(top, 1)} ms, up to `;
        const swatch = tinted(el('span.swatch'), line.colour);
        return el(
          'p.legend',
          swatch,
          line.name && `${line.name}: `,
          words,
          this.showButton(line, line.first + line.slowest),
        );
      });
    this.notes.replaceChildren(...notes);
  }
}

/** @param {View} view */
function buildDistribution(view) {
  const charts = [
    ...(chartsFlipsApart(view)
      ? [new DistributionChart(view, 'Time between flips', 'displayInterval')]
      : []),
    new DistributionChart(view, 'Frame time', 'frameTime'),
    new DistributionChart(view, 'PC latency', 'pc_latency_ms'),
    new DistributionChart(view, 'Latency', 'latency'),
  ];
  view.on('range', () => {
    byId('distribution-range').textContent = `${fixed(view.from, 1)} to ${fixed(view.to, 1)} s`;
    const sources = charts.map(({ column }) => sourcesAcrossRuns(view, column));
    charts.forEach(({ plot }, index) => (plot.element.hidden = sources[index].length === 0));
    charts.forEach((chart, index) => chart.plot.element.hidden || chart.draw(sources[index]));
  });
  return charts;
}
