// Histograms of the frames in the timeline's range.

const BINS = 100;

/**
 * The percentage of frames in each bin, as a step for each. The last bin takes all that is beyond.
 * @param {Float32Array} values
 * @param {number} top
 * @returns {[number, number][]}
 */
function histogram(values, top) {
  const counts = new Float64Array(BINS);
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    if (isNaN(values[i])) continue;
    counts[clamp(Math.floor((values[i] / top) * BINS), 0, BINS - 1)]++;
    total++;
  }
  return [...counts, 0].map((count, bin) => [(bin * top) / BINS, (100 * count) / (total || 1)]);
}

/** @param {View} view */
function buildDistribution(view) {
  const kinds = /** @type {const} */ ([
    ['Frame time', 'frameTime', 'frame_time_ms'],
    ['Latency', 'latency', 'latency_ms'],
  ]);
  const plots = kinds.map(
    ([title]) => new Plot(byId('distribution'), `${title}, share of frames`, ' ms', '%'),
  );

  view.on('range', () => {
    byId('distribution-range').textContent = `${fixed(view.from, 1)} to ${fixed(view.to, 1)} s`;
    const shown = kinds.map(([, column]) => view.shown().filter((run) => run.columns[column]));
    plots.forEach((plot, index) => (plot.element.hidden = shown[index].length === 0));
    kinds.forEach(([, column, summary], index) => {
      if (plots[index].element.hidden) return;
      const tops = shown[index].map(
        ({ figures }) => figures[summary].p99 ?? 1000 / (figures.presented_fps ?? 60),
      );
      const top = 1.37 * Math.max(0.1, ...tops);
      const lines = shown[index].map((run) => {
        const values = /** @type {Float32Array} */ (run.columns[column]);
        const inRange = values.subarray(run.frameAt(view.from), run.frameAt(view.to) + 1);
        const points = histogram(inRange, top);
        return { name: run.figures.label, colour: run.colour, faint: run !== view.run, points };
      });
      plots[index].draw(lines, {
        dateWindow: [0, top],
        includeZero: true,
        stepPlot: true,
        fillGraph: true,
        fillAlpha: 0.2,
        strokeWidth: 1.5,
      });
      plots[index].showLegend(
        lines.length > 1
          ? view.runs
              .filter((run) => shown[index].includes(run))
              .map((run) => ({ name: run.figures.label, colour: run.colour }))
          : [],
      );
    });
  });
}
