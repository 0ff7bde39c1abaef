// What the capture holds beside its frames' times: loads, clocks, power and the like.

const RATE_WINDOW = 0.5; // Seconds. Shorter, and a rate only repeats the frame times.
const CHARTS_BY_UNIT = {
  '%': 'Load',
  MHz: 'Clock',
  W: 'Power',
  '°C': 'Temperature',
  ms: 'Input latency',
};

/**
 * Frames a second over the moments up to each frame.
 * @param {Run} run
 * @param {Float32Array} intervals
 */
function rollingRate({ times }, intervals) {
  const rates = new Float32Array(times.length).fill(NaN);
  for (let frame = 0, first = 0, count = 0, sum = 0; frame < times.length; frame++) {
    if (!isNaN(intervals[frame])) [count, sum] = [count + 1, sum + intervals[frame]];
    for (; times[first] < times[frame] - RATE_WINDOW; first++) {
      if (!isNaN(intervals[first])) [count, sum] = [count - 1, sum - intervals[first]];
    }
    const settled = times[frame] - times[0] >= RATE_WINDOW / 2;
    if (settled && count > 0 && sum > 0) rates[frame] = (1000 * count) / sum;
  }
  return rates;
}

/**
 * Only where the two differ, as when frames are generated or thrown away.
 * @param {Run} run
 * @returns {[string, ?Float32Array][]}
 */
function ratesOf(run) {
  const { columns, figures } = run;
  const ratio = (figures.displayed_fps ?? NaN) / (figures.presented_fps ?? NaN);
  if (!columns.frameTime || !columns.displayInterval || !(Math.abs(ratio - 1) > 0.01)) return [];
  columns.renderedRate ??= rollingRate(run, columns.frameTime);
  columns.displayedRate ??= rollingRate(run, columns.displayInterval);
  return [
    ['Rendered', columns.renderedRate],
    ['Displayed', columns.displayedRate],
  ];
}

/**
 * @param {Run} run
 * @param {[string, ?Float32Array][]} lines
 * @returns {Source[]}
 */
function sourcesWithin(run, lines) {
  return lines.flatMap(([name, values], index) =>
    values ? [{ run, values, name, colour: `--sensor-${index}`, faint: false }] : [],
  );
}

/**
 * @param {Report} report
 * @param {View} view
 * @returns {ChartKind[]}
 */
function telemetryCharts({ sensors }, view) {
  const byUnit = Object.entries(CHARTS_BY_UNIT).map(([unit, name]) => {
    // PC latency is on the timeline.
    const own = sensors.filter((sensor) => sensor.unit === unit && sensor.key !== 'pc_latency_ms');
    const sources = () =>
      sourcesWithin(
        view.run,
        own.map(({ key, label }) => [label, view.run.columns[key]]),
      );
    return { title: `${name} (${unit})`, sources, decimals: own[0].decimals };
  });
  const rates = () => sourcesWithin(view.run, ratesOf(view.run));
  return [{ title: 'Frame rate (fps)', sources: rates, decimals: 1 }, ...byUnit];
}

/**
 * @param {Report} report
 * @param {View} view
 */
function buildTelemetry({ sensors }, view) {
  view.on('run', () => {
    const means = sensors.flatMap(({ key, label, unit, decimals }) => {
      const { mean, min, max } = view.run.figures.telemetry[key];
      if (mean === null) return [];
      const range = `mean; ${fixed(min, decimals)} to ${fixed(max, decimals)}`;
      return [tile(label, bigValue(mean, decimals, unit), range)];
    });
    byId('sensors').replaceChildren(...means);
    byId('sensors').hidden = means.length === 0;
    const charted = sensors.some(({ key }) => key !== 'pc_latency_ms' && view.run.columns[key]);
    byId('telemetry').hidden = !charted && ratesOf(view.run).length === 0;
    byId('telemetry-section').hidden = byId('sensors').hidden && byId('telemetry').hidden;
  });
}
