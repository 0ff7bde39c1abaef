// The parts of the page that are words and figures.

/**
 * @param {?number} value
 * @param {number} decimals
 * @param {string} unit
 */
function bigValue(value, decimals, unit) {
  if (value === null) return el('span.value.unknown', 'unknown');
  return el('span.value', fixed(value, decimals), el('small', unit));
}

/** @param {Figures} figures */
function tiles(figures) {
  const { latency_ms: latency, animation_error_ms: error, low_1pct_fps: low, hitches } = figures;
  /**
   * @param {string} name
   * @param {HTMLElement} value
   * @param {string} under Left out if unknown.
   */
  const tile = (name, value, under) =>
    el(
      'div',
      el('dt', name),
      el('dd', value),
      el('dd.under', under.includes('unknown') ? '' : under),
    );
  const noVblanks = figures.display && figures.display !== 'fixed';
  return [
    figures.displayed_fps === null
      ? tile('Presented', bigValue(figures.presented_fps, 1, 'fps'), 'no display times')
      : tile(
          'Displayed',
          bigValue(figures.displayed_fps, 1, 'fps'),
          `${fixed(figures.presented_fps, 1)} presented`,
        ),
    tile('Latency', bigValue(latency.mean, 1, 'ms'), `p99 ${fixed(latency.p99, 1)} ms`),
    noVblanks
      ? tile(
          'Missed vblanks',
          el('span.value.unknown', 'not counted'),
          `${figures.display} display`,
        )
      : tile(
          'Missed vblanks',
          bigValue(figures.missed_vblanks, 0, ''),
          `of ${fixed(figures.vblanks, 0)} at ${fixed(figures.refresh_hz, 2)} Hz`,
        ),
    tile('Animation error', bigValue(error.mean, 2, 'ms'), `p99 ${fixed(error.p99, 2)} ms`),
    tile(
      '1% low, percentile',
      bigValue(low.percentile, 1, 'fps'),
      `mean of worst ${fixed(low.worst_mean, 1)}`,
    ),
    tile(
      'Hitches',
      bigValue(hitches.count, 0, ''),
      hitches.count ? `longest ${fixed(hitches.longest_ms, 1)} ms` : '',
    ),
  ];
}

/**
 * A card for each run, which chooses it.
 * @param {View} view
 */
function runCards(view) {
  const byLatency = view.runs.every((run) => run.figures.latency_ms.mean !== null);
  /** @param {Run} run */
  const measure = ({ figures }) =>
    byLatency ? figures.latency_ms.mean : (figures.displayed_fps ?? figures.presented_fps);
  const most = Math.max(...view.runs.map((run) => measure(run) ?? 0));
  return view.runs.map((run) => {
    const { label, faults, findings } = run.figures;
    const radio = Object.assign(document.createElement('input'), {
      type: 'radio',
      name: 'run',
      checked: run === view.run,
      onchange: () => view.showRun(run),
    });
    const chip = faults
      ? el(`span.chip.${findings[0].severity}`, faults === 1 ? '1 fault' : `${faults} faults`)
      : run.packed.healthy
        ? el('span.chip.good', 'No fault')
        : '';
    const fill = el('span');
    fill.style.width = `${(100 * (measure(run) ?? 0)) / most}%`;
    const name = el('span.name', el('span.swatch'), label, chip);
    const value = bigValue(measure(run), 1, byLatency ? 'ms latency' : 'fps');
    return tinted(el('label.run', radio, name, value, el('span.bar', fill)), run.colour);
  });
}

/** @param {Run} run */
function longestHitches(run) {
  return [...run.hitches].sort((one, other) => other.length_ms - one.length_ms).slice(0, 10);
}

/** @param {string} id */
function goTo(id) {
  byId(id).focus({ preventScroll: true });
  byId(id).parentElement?.scrollIntoView();
}

/** @param {View} view */
function findingRows(view) {
  const { run } = view;
  /**
   * @param {string} tone
   * @param {string} chip
   * @param {HTMLElement[]} text
   * @param {Node | string} action
   */
  const row = (tone, chip, text, action = '') =>
    el('div.finding', el(`span.chip.${tone}`, chip), el('div', ...text), action);
  const rows = run.figures.findings.map(({ id, severity, title, summary, remedy, frames }) => {
    const show = button('Show', `Show ${id} on the timeline`, () => {
      if (id === 'hitches') {
        view.closeUp(longestHitches(run)[0].frame);
      } else if (frames[1] - frames[0] < 120) {
        view.closeUp(frames[0]);
      } else {
        view.frame = (frames[0] + frames[1]) >> 1;
        view.showRange(run.times[frames[0]], run.times[frames[1]]);
      }
      goTo('timeline');
    });
    const text = [
      el('h3', title, el('code', id)),
      el('p', summary),
      el('p.remedy', el('b', 'Remedy: '), remedy),
    ];
    return row(severity, severity, text, show);
  });
  if (run.packed.healthy) {
    const { headline, detail } = run.packed.verdict;
    rows.unshift(row('good', 'healthy', [el('h3', headline), el('p', detail)]));
  }
  const notes = [run.packed.blindSpots, ...run.figures.notes].filter(Boolean);
  if (notes.length > 0)
    rows.push(
      row(
        'info',
        'note',
        notes.map((note) => el('p.remedy', note)),
      ),
    );
  return rows;
}

/** @param {View} view */
function hitchTable(view) {
  const header = [
    'At',
    'Length (ms)',
    'Stage',
    'Dropped frames',
    'Recovery delta (ms)',
    'Refill frames',
    'Outcome',
    '',
  ];
  const rows = longestHitches(view.run).map((hitch) => [
    `${fixed(hitch.time_s, 2)} s`,
    fixed(hitch.length_ms, 1),
    hitch.stage?.replace(/.pu/, (name) => name.toUpperCase()) ?? 'unknown',
    fixed(hitch.dropped_frames, 0),
    fixed(hitch.recovery_ms, 1),
    fixed(hitch.refill_frames, 0),
    hitch.seen === null
      ? 'unknown'
      : hitch.seen
        ? el('span.chip.critical', 'seen')
        : el('span.chip.good', 'absorbed'),
    button('Show', `Show the hitch at frame ${hitch.frame}`, () => {
      view.closeUp(hitch.frame);
      goTo('timeline');
    }),
  ]);
  return table([header, ...rows]);
}

/** @param {Section} section */
function sectionElement({ title, paragraphs, table: rows }) {
  const body = el('div.card.padded.prose', ...paragraphs.map((text) => el('p', text)));
  if (rows.length > 0) body.append(el('div.scroll', table(rows)));
  return el('section', el('h2', title), body);
}

/**
 * @param {Report} report
 * @param {View} view
 */
function buildSummary(report, view) {
  document.title = [report.title, 'Tactus report'].filter(Boolean).join(' · ');
  byId('title').textContent = report.title;
  byId('headline').textContent = report.verdict.headline;
  byId('detail').textContent = report.verdict.detail;
  byId('cautions').append(...report.cautions.map((text) => el('p.caution', text)));
  byId('runs').hidden = view.runs.length < 2;
  byId('runs').append(...runCards(view));
  byId('sections').append(...report.sections.map(sectionElement));
  byId('figures').append(table(report.table));

  view.on('run', () => {
    const { figures, hitches, packed } = view.run;
    for (const name of document.querySelectorAll('.run-name')) name.textContent = figures.label;
    byId('tiles').replaceChildren(...tiles(figures));
    byId('findings').replaceChildren(...findingRows(view));
    byId('run-sections').replaceChildren(...packed.sections.map(sectionElement));
    byId('hitch-section').hidden = hitches.length === 0;
    byId('hitches').replaceChildren(hitchTable(view));
    const sources = [
      ['Latency', figures.latency_ms.source],
      ['Animation error', figures.animation_error_ms.source],
    ];
    byId('sources').replaceChildren(
      ...sources.flatMap(([name, source]) =>
        source ? [el('p.help', `${name} of ${figures.label}: ${source}.`)] : [],
      ),
    );
  });
}
