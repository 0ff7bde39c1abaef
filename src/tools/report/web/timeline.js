// The charts of frame time, latency and animation error, and their controls.

/**
 * A generator's frames have no frame time of their own, so with one, the flips get a chart too.
 * @param {View} view
 */
function chartsFlipsApart(view) {
  return view.runs.some((run) => run.packed.judgedByFlips);
}

/**
 * @param {View} view
 * @returns {ChartKind[]}
 */
function timelineCharts(view) {
  const across = (/** @type {string} */ column) => () => sourcesAcrossRuns(view, column);
  const flipsApart = chartsFlipsApart(view);
  const frameTimes = () => {
    const { run } = view;
    const sources = sourcesAcrossRuns(view, 'frameTime');
    const values = run.columns.displayInterval;
    if (!values || flipsApart || view.shown().length > 1) return sources;
    const flips = { run, values, name: 'between flips', colour: '--second', faint: false };
    return [flips, ...sources.map((source) => ({ ...source, name: 'per frame' }))];
  };
  return [
    {
      title: `${flipsApart ? 'Rendered frame' : 'Frame'} time (ms)`,
      sources: frameTimes,
      marked: true,
    },
    {
      title: 'Time between flips (ms)',
      sources: flipsApart ? across('displayInterval') : () => [],
      marked: true,
    },
    { title: 'PC latency (ms)', sources: across('pc_latency_ms') },
    { title: 'Latency (ms)', sources: across('latency') },
    { title: 'Animation error (ms)', sources: across('animationError'), signed: true },
  ];
}

/** @param {View} view */
function buildTimelineControls(view) {
  view.on('range', () => byId('markers').replaceChildren(...markerLegend(view)));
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
    n: (byId('next-marker').onclick = () => view.stepToMarker(1)),
    p: (byId('previous-marker').onclick = () => view.stepToMarker(-1)),
  });
  view.on('range', () => {
    byId('next-marker').hidden = byId('previous-marker').hidden = view.markers().length === 0;
  });
  byId('overlay-label').hidden = view.runs.length < 2;
  for (const option of /** @type {const} */ (['overlay', 'clip'])) {
    const box = /** @type {HTMLInputElement} */ (byId(option));
    view.on('run', () => (box.checked = view[option]));
    box.onchange = () => {
      view[option] = box.checked;
      view.changed('range');
    };
  }
}
