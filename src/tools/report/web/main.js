/**
 * Follows the system's theme until the reader chooses.
 * @param {() => void} redraw
 */
function buildThemeSwitch(redraw) {
  const { dataset } = document.documentElement;
  const apply = (/** @type {boolean} */ dark) => {
    dataset.theme = dark ? 'dark' : 'light';
    byId('theme').textContent = dark ? 'Light theme' : 'Dark theme';
  };
  const system = matchMedia('(prefers-color-scheme: dark)');
  apply(system.matches);
  system.onchange = () => {
    apply(system.matches);
    redraw();
  };
  byId('theme').onclick = () => {
    system.onchange = null;
    apply(dataset.theme !== 'dark');
    redraw();
  };
}

/**
 * Keeps the reader's choices in the browser's history, for when they come Back to the page.
 * @param {View} view
 */
function rememberChoices(view) {
  const names = () => JSON.stringify(view.runs.map(({ figures }) => figures.label));
  const saved = history.state;
  // The file may have been written again since, with other runs.
  if (saved?.names === names()) {
    Object.assign(view, { overlay: saved.overlay, clip: saved.clip });
    view.showRun(view.runs[saved.run]);
  } else {
    view.changed('run');
  }
  const save = () => {
    const { overlay, clip } = view;
    history.replaceState({ names: names(), run: view.runs.indexOf(view.run), overlay, clip }, '');
  };
  view.on('run', save);
  addEventListener('change', save);
}

function buildPage() {
  /** @type {Report} */
  const report = JSON.parse(byId('data').textContent ?? '');
  const view = new View(
    report.runs.map((packed) => new Run(packed)),
    report.standings.groups,
  );
  const redraw = () => view.changed('range');
  /** @type {(id: string, kinds: ChartKind[]) => [HTMLElement, ChartKind][]} */
  const within = (id, kinds) => kinds.map((kind) => [byId(id), kind]);
  buildThemeSwitch(redraw);
  buildSummary(report, view);
  buildStandings(report, view);
  buildTimelineControls(view);
  buildTelemetry(report, view);
  const charts = buildCharts(view, [
    ...within('charts', timelineCharts(view)),
    ...within('telemetry', telemetryCharts(report, view)),
  ]);
  buildPipeline(view);
  const histograms = buildDistribution(view);
  rememberChoices(view);
  addEventListener('resize', redraw);
  return { view, charts, histograms };
}

// Named so that tests can look inside.
Object.assign(window, { page: buildPage() });
