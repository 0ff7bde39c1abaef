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

function buildPage() {
  /** @type {Report} */
  const report = JSON.parse(byId('data').textContent ?? '');
  const runs = report.runs.map((packed, index) => new Run(packed, index));
  const view = new View(runs, runs[0]);
  const redraw = () => view.changed('range');
  buildThemeSwitch(redraw);
  buildSummary(report, view);
  const charts = buildTimeline(view);
  buildPipeline(view);
  buildDistribution(view);
  view.changed('run');
  addEventListener('resize', redraw);
  return { view, charts };
}

// Named so that tests can look inside.
const page = buildPage();
