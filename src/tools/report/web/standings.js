// The groups against their baselines, and the cards that choose a run. The figures come ready
// worded, so they are the terminal's.

/** @type {Record<string, string>} */
const TONES = { better: 'good', worse: 'critical', 'trade-off': 'warning' };

/** @param {?string} outcome */
function toneOf(outcome) {
  return TONES[outcome ?? ''] ?? 'plain';
}

/**
 * Lets a line break after each folder of a label, and not within a word.
 * @param {string} label
 */
function breakable(label) {
  return label.split(/(?<=\/)/).map((part) => el('span.part', part));
}

/**
 * A bar for each group, with a whisker for its interval.
 * @param {StandingsRow} row
 * @param {Group[]} groups
 * @param {View} view
 */
function standingsPanel({ key, title, cells }, groups, view) {
  const figures = groups.map((group) => group.figures[key]);
  const most = Math.max(...figures.map(({ mean, margin }) => (mean ?? 0) + (margin ?? 0)));
  const percent = (/** @type {number} */ value) => `${(100 * value) / most}%`;
  const rows = groups.map((group, index) => {
    const { mean, margin, difference } = figures[index];
    const [fill, whisker] = [el('span'), el('i')];
    fill.style.width = percent(mean ?? 0);
    const low = Math.max((mean ?? 0) - (margin ?? 0), 0);
    Object.assign(whisker.style, {
      left: percent(low),
      width: percent((mean ?? 0) + (margin ?? 0) - low),
    });
    const outcome = difference?.outcome ?? null;
    const counts = outcome === 'better' || outcome === 'worse';
    const words = counts ? `${outcome} ${cells[index].difference}` : cells[index].difference;
    const item = el(
      'li',
      el('span.group', ...breakable(group.label)),
      el(`span.difference.${toneOf(outcome)}`, words),
      el('b', cells[index].value),
    );
    // Bars of one scale would compare what the words say is not compared.
    if (difference || group.baseline === null)
      item.append(el('span.bar', fill, margin ? whisker : ''));
    return tinted(item, view.runs[group.runs[0]].colour);
  });
  // Each baseline is followed by the groups that are compared with it.
  const ordered = groups.flatMap(({ label, baseline }, index) =>
    baseline === null
      ? [rows[index], ...rows.filter((_, at) => groups[at].baseline === label)]
      : [],
  );
  return el('div.panel', el('h3', title), el('ul', ...ordered));
}

/**
 * @param {View} view
 * @param {Run} run
 */
function runRadio(view, run) {
  const radio = Object.assign(document.createElement('input'), {
    type: 'radio',
    name: 'run',
    autocomplete: 'off', // After Back, a browser would check it without telling the page.
    onchange: () => view.showRun(run),
  });
  radio.setAttribute('aria-label', run.figures.label);
  view.on('run', () => (radio.checked = run === view.run));
  return radio;
}

/** @param {Run[]} runs */
function faultChip(runs) {
  const faulty = runs.filter(({ figures }) => figures.faults);
  if (faulty.length === 0) {
    return runs.every((run) => run.packed.healthy) ? el('span.faults.good', 'No fault') : '';
  }
  const critical = faulty.some(({ figures }) => figures.findings[0].severity === 'critical');
  const words =
    runs.length > 1
      ? `Faults in ${faulty.length} of ${runs.length} runs`
      : counted(faulty[0].figures.faults ?? 0, 'fault', 'faults');
  return el(`span.faults.${critical ? 'critical' : 'warning'}`, words);
}

/**
 * A card holds only figures that every group measures in the same way.
 * @param {Standings} standings
 * @param {View} view
 */
function groupCards({ groups, outcomes, rows }, view) {
  const first = (/** @type {string[]} */ ...keys) =>
    rows.find(({ key, comparesAll }) => comparesAll && keys.includes(key));
  const rate = first('displayed_fps', 'with_generated_fps', 'presented_fps');
  const latency = first('pc_latency_ms', 'latency_ms');
  const baselines = groups.filter(({ baseline }) => baseline === null).length;
  return groups.map((group, index) => {
    const runs = group.runs.map((run) => view.runs[run]);
    /**
     * @param {StandingsRow | undefined} row
     * @param {string} unit
     */
    const value = (row, unit) => (row ? bigValue(group.figures[row.key].mean, 1, unit) : '');
    const outcome = el(`span.chip.${toneOf(group.outcome)}`, outcomes[index]);
    const card = el(
      runs.length > 1 ? 'div.run' : 'label.run',
      el('span.name', el('span.swatch'), el('span', ...breakable(group.label))),
      baselines > 1 && group.baseline ? el('span.against', `against ${group.baseline}`) : '',
      el(
        'span.values',
        value(rate, 'fps'),
        value(latency, latency?.key === 'latency_ms' ? 'ms latency' : 'ms PC latency'),
      ),
      el('span.state', groups.length > 1 ? outcome : '', faultChip(runs)),
    );
    const choices = runs.map((run, at) =>
      Object.assign(el('label', runRadio(view, run), `${at + 1}`), { title: run.figures.label }),
    );
    card.append(runs.length > 1 ? el('span.repeats', 'Run', ...choices) : choices[0].children[0]);
    return tinted(card, colourOf(index));
  });
}

/**
 * @param {Report} report
 * @param {View} view
 */
function buildStandings({ standings }, view) {
  const { groups, rows, method } = standings;
  byId('runs').hidden = view.runs.length < 2;
  byId('runs').append(...groupCards(standings, view));
  byId('standings-section').hidden = rows.length === 0;
  byId('standings').append(...rows.map((row) => standingsPanel(row, groups, view)));
  byId('method').textContent = method;
}
