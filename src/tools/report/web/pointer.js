// Picking a frame, and zooming, with a mouse or a finger.

/** In pixels: how far a pointer may miss a spike by, and how far it may slip during a click. */
const AIM = { mouse: { reach: 16, slip: 5 }, touch: { reach: 28, slip: 12 } };
const LEAST_SPIKE = 12; // Pixels above the frames around it.
const ON_A_DOT = 5; // Pixels. A pointer this near a frame's own dot means that frame.

/** @param {PointerEvent} event */
function aimOf(event) {
  return event.pointerType === 'mouse' ? AIM.mouse : AIM.touch;
}

/**
 * @param {TimeChart} chart
 * @param {PointerEvent} event
 */
function pointIn({ plot, view }, event) {
  const { left, top } = plot.area.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top];
  return { x, y, time: clamp(plot.graph.toDataXCoord(x), view.from, view.to) };
}

/**
 * The spike of one line that a point is most likely meant for: tall ones count for more, and far
 * ones for less.
 * @param {TimeChart} chart
 * @param {Source} source
 * @param {{y: number, time: number}} point
 * @param {number} reach In pixels.
 * @returns {?number}
 */
function spikeNear({ plot: { graph }, view, kind }, { run, values }, { y, time }, reach) {
  const perSecond = graph.getArea().w / (view.to - view.from);
  const perUnit = graph.toDomYCoord(0) - graph.toDomYCoord(1);
  const [first, end] = run.framesBetween(
    Math.max(time - reach / perSecond, view.from),
    Math.min(time + reach / perSecond, view.to),
  );
  const usual = quantile(values.subarray(Math.max(first - 8, 0), end + 8), 0.5);
  const usualY = graph.toDomYCoord(usual);
  const rise = (/** @type {number} */ frame) => (values[frame] - usual) * perUnit;
  const height = (/** @type {number} */ frame) =>
    kind.signed ? Math.abs(rise(frame)) : rise(frame);

  let tallest = 0;
  for (let frame = first; frame < end; frame++)
    if (height(frame) > tallest) tallest = height(frame);
  let best = null;
  for (let frame = first, least = Infinity; frame < end; frame++) {
    if (!(height(frame) >= Math.max(LEAST_SPIKE, tallest / 4))) continue;
    const beyondTip = Math.max(0, Math.sign(rise(frame)) * (usualY - y) - height(frame));
    const miss = Math.hypot((run.times[frame] - time) * perSecond, beyondTip);
    const cost = miss / reach - (1.5 * height(frame)) / tallest;
    if (cost < least) [best, least] = [frame, cost];
  }
  return best;
}

/**
 * @param {TimeChart} chart
 * @param {PointerEvent} event
 */
function frameMeant(chart, event) {
  const { view, plot } = chart;
  const point = pointIn(chart, event);
  const nearest = view.run.frameNear(point.time);
  const [first, end] = view.run.framesBetween(view.from, view.to);
  const dotsApart = plot.graph.getArea().w / (end - first) > ON_A_DOT;
  for (const source of chart.sources.filter(({ run }) => run === view.run).reverse()) {
    const offDot = Math.hypot(
      plot.graph.toDomXCoord(view.run.times[nearest]) - point.x,
      plot.graph.toDomYCoord(source.values[nearest]) - point.y,
    );
    if (dotsApart && event.pointerType === 'mouse' && offDot <= ON_A_DOT) break;
    const spike = spikeNear(chart, source, point, aimOf(event).reach);
    if (spike !== null) return spike;
  }
  return nearest;
}

/**
 * @param {TimeChart} chart
 * @param {(frame?: number, since?: number) => void} mark
 */
function followPointer(chart, mark) {
  const { view } = chart;
  const { area } = chart.plot;
  /** @type {?{time: number, x: number, frame: number}} */
  let pressed = null;
  area.onpointerdown = (event) => {
    if (event.button !== 0) return;
    pressed = { ...pointIn(chart, event), frame: frameMeant(chart, event) };
    area.setPointerCapture(event.pointerId);
  };
  area.onpointermove = (event) => {
    if (pressed) mark(view.run.frameNear(pointIn(chart, event).time), pressed.time);
    else mark(frameMeant(chart, event));
  };
  area.onpointerup = (event) => {
    if (!pressed) return;
    const { x, time } = pointIn(chart, event);
    if (Math.abs(x - pressed.x) < aimOf(event).slip) view.pick(pressed.frame);
    else view.showRange(Math.min(pressed.time, time), Math.max(pressed.time, time));
    pressed = null;
  };
  area.onpointerleave = area.onpointercancel = () => {
    pressed = null;
    mark();
  };
  area.ondblclick = () => view.showRange(0, Infinity);
}
