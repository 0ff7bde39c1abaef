// The verdict, the findings and the tables.

const MOST_BREACHES = 5; // At the top of the page. The table of budgets holds them all.

/** @param {Run} run */
function longestHitches(run) {
  return [...run.hitches].sort((one, other) => other.length_ms - one.length_ms).slice(0, 10);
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
  const rows = run.figures.findings.map((finding, index) => {
    const { id, severity, title, summary, remedy, worst_frame: worst } = finding;
    const show =
      worst === null
        ? ''
        : button('Show', `Show ${id} on the timeline`, () => {
            view.mark(id, run.faultyFrames[index], worst);
            goTo('timeline');
          });
    const text = [el('h3', title, el('code', id)), el('p', summary)];
    if (remedy) text.push(el('p.remedy', el('b', 'Remedy: '), remedy));
    return row(severity, severity, text, show);
  });
  if (run.packed.healthy) {
    const { headline, detail } = run.packed.verdict;
    rows.unshift(row('good', 'healthy', [el('h3', headline), el('p', detail)]));
  }
  const { reason } = run.figures.limit;
  const told = run.figures.findings.some(({ id }) => id === 'cpu-bound' || id === 'gpu-bound');
  if (reason && !told) {
    const heading = el('h3', `What limits the frame rate: ${run.packed.limitedBy}`);
    rows.push(row('info', 'limit', [heading, el('p', reason)]));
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
    'Frame',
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
    `${hitch.frame}`,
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
      view.marked = null;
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

/** @param {string[]} breaches */
function breachLines(breaches) {
  const lines = breaches.slice(0, MOST_BREACHES).map((text) => el('p', text));
  const more = breaches.length - lines.length;
  return more > 0 ? [...lines, el('p', `And ${more} more, in the table of budgets below.`)] : lines;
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
  byId('breaches').hidden = report.breaches.length === 0;
  byId('breaches').append(...breachLines(report.breaches));
  byId('sections').append(...report.sections.map(sectionElement));
  byId('figures').append(table(report.table));

  view.on('run', () => {
    const { figures, hitches, packed } = view.run;
    for (const name of document.querySelectorAll('.run-name')) name.textContent = figures.label;
    byId('tiles').replaceChildren(...mainTiles(figures));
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
