// The chosen run's main figures.

/**
 * @param {?number} value
 * @param {number} decimals
 * @param {string} unit
 */
function bigValue(value, decimals, unit) {
  if (value === null) return el('span.value.unknown', 'unknown');
  return el('span.value', fixed(value, decimals), el('small', unit));
}

/**
 * @param {string} name
 * @param {HTMLElement} value
 * @param {string} under Left out if unknown.
 */
function tile(name, value, under) {
  const words = under.includes('unknown') ? '' : under;
  return el('div', el('dt', name), el('dd', value), el('dd.under', words));
}

/** @param {Figures} figures */
function rateTile({ displayed_fps: shown, presented_fps: rendered, with_generated_fps: all }) {
  if (shown !== null)
    return tile('Displayed', bigValue(shown, 1, 'fps'), `${fixed(rendered, 1)} rendered`);
  const under = all === null ? 'no display times' : `${fixed(all, 1)} with generated frames`;
  return tile('Rendered', bigValue(rendered, 1, 'fps'), under);
}

/** @param {Figures} figures */
function vblankTile({ display, missed_vblanks: missed, vblanks, refresh_hz: rate }) {
  if (display && display !== 'fixed') {
    return tile('Missed vblanks', el('span.value.unknown', 'not counted'), `${display} display`);
  }
  return tile(
    'Missed vblanks',
    bigValue(missed, 0, ''),
    `of ${fixed(vblanks, 0)} at ${fixed(rate, 2)} Hz`,
  );
}

/** @param {Figures} figures */
function mainTiles(figures) {
  const { animation_error_ms: error, low_1pct_fps: low, hitches } = figures;
  const whole = figures.telemetry.pc_latency_ms;
  const [name, latency] =
    whole.mean === null ? ['Latency', figures.latency_ms] : ['PC latency', whole];
  return [
    rateTile(figures),
    tile(name, bigValue(latency.mean, 1, 'ms'), `p99 ${fixed(latency.p99, 1)} ms`),
    vblankTile(figures),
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
