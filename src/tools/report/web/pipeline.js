// The swim lanes around the chosen frame, and the same frame's life in words.

/** @param {Slice} slice */
function describeSlice(slice) {
  const length = `${fixed((slice.end - slice.begin) * 1000, 2)} ms`;
  if (slice.kind === 'marker') return slice.label;
  if (slice.kind === 'work') return `${isKnownWork(slice) ? 'Works' : 'Works or idles'}: ${length}`;
  if (slice.kind === 'shown') return `On screen: ${length}`;
  const other = slice.cause && slice.cause.frame !== slice.frame;
  return `${slice.label}${other ? ` (frame ${slice.cause?.frame})` : ''}: ${length}`;
}

/**
 * @param {Run} run
 * @param {number} frame
 */
function tellStory(run, frame) {
  const slices = run.slicesOf(frame, frame);
  const heading = el(
    'h3',
    `Frame ${frame}`,
    el('span.aside', `at ${fixed(run.times[frame], 3)} s`),
  );
  if (slices.length === 0) {
    const from = Math.max(0, Math.floor(run.times[frame]) - 2);
    const advice = run.figures.file
      ? `For this frame, analyse the capture again with --from ${from} --to ${from + 5}.`
      : 'Run the command again with --trace FILE, which holds every frame.';
    const kept = 'the start, the middle, the end, the findings and the longest hitches';
    return [
      heading,
      el('p', `In a long run, the report keeps the pipeline only for ${kept}. ${advice}`),
    ];
  }
  const lanes = run.packed.lanes.names.flatMap((name, lane) => {
    const own = slices.filter((slice) => slice.lane === lane);
    const lines = own.filter(({ kind }) => kind !== 'missed').map(describeSlice);
    if (lines.length < own.length) {
      const misses = own.filter(({ kind }) => kind === 'missed');
      const lost = (misses[misses.length - 1].end - misses[0].begin) * 1000;
      lines.push(`Then repeated for ${fixed(lost, 1)} ms`);
    }
    return own.length > 0
      ? [el('li', el('b', name), ...lines.map((line) => el('span', line)))]
      : [];
  });
  return [heading, el('ol', ...lanes)];
}

/** @param {View} view */
function buildPipeline(view) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId('lanes'));
  const FRAMES_IN_FLIGHT = 12;
  const PIXELS_A_FRAME = 95; // At least, so that a wait's label fits.
  let scale = 1;
  /** @type {?LaneDrawing} */
  let drawing = null;

  const draw = () => {
    const { run, frame } = view;
    byId('pipeline-section').hidden = run.slices.length === 0;
    if (run.slices.length === 0) return;
    const usual = run.figures.frame_time_ms.p50 ?? 16;
    const life = Math.max(
      usual,
      run.columns.latency?.[frame] || 0,
      run.columns.frameTime?.[frame] || 0,
    );
    const centre = run.times[frame] + life / 2000;
    const span = Math.max(1.6 * life, 5 * usual);
    const reach = (span * scale) / 2000;
    // On a narrow screen the lanes scroll, so that their labels still fit.
    const frames = span / Math.max(usual, run.columns.frameTime?.[frame] || 0);
    canvas.style.setProperty('--least-width', `${Math.min(frames, 9) * PIXELS_A_FRAME}px`);
    const [from, to] = [centre - reach, centre + reach];
    const slices = run.slicesOf(
      run.frameAt(from) - FRAMES_IN_FLIGHT,
      run.frameAt(to) + FRAMES_IN_FLIGHT,
    );
    drawing = new LaneDrawing(canvas, run, slices, from, to, frame);
    drawing.draw();
    byId('lane-names').replaceChildren(...drawing.laneNames());
    const scroller = byId('lane-scroller');
    scroller.scrollLeft = drawing.x(run.times[frame]) - scroller.clientWidth / 8;
    byId('story').replaceChildren(...tellStory(run, frame));
  };
  view.on('frame', draw);

  canvas.onmousemove = (event) => {
    const slice = drawing?.sliceAt(event.offsetX, event.offsetY);
    canvas.title = slice ? `Frame ${slice.frame}. ${describeSlice(slice)}` : '';
  };
  canvas.onclick = (event) => {
    const slice = drawing?.sliceAt(event.offsetX, event.offsetY);
    if (slice) view.pick(slice.frame);
  };
  const zoom = (/** @type {number} */ factor) => () => {
    scale = clamp(scale * factor, 1 / 8, 16);
    draw();
  };
  onKeys(byId('pipeline'), {
    arrowleft: (byId('previous-frame').onclick = () => view.pick(view.frame - 1)),
    arrowright: (byId('next-frame').onclick = () => view.pick(view.frame + 1)),
    '+': (byId('lanes-in').onclick = zoom(0.5)),
    '=': zoom(0.5),
    '-': (byId('lanes-out').onclick = zoom(2)),
  });
}
