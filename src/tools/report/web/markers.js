// Marks every hitch on the timeline, and every frame of the finding that the reader asked to see.

/**
 * The pixels that hold any of these frames, so that a million cost no more to draw than a few.
 * @param {View} view
 * @param {Dygraph} graph
 * @param {Uint32Array} frames In order.
 */
function markedPixels({ run, from, to }, graph, frames) {
  const perPixel = (to - from) / graph.getArea().w;
  const indexAt = (/** @type {number} */ time) =>
    bisect(frames.length, (index) => run.times[frames[index]] >= time);
  const pixels = [];
  for (let index = indexAt(from); index < frames.length && run.times[frames[index]] <= to;) {
    const time = run.times[frames[index]];
    pixels.push(graph.toDomXCoord(time));
    index = Math.max(index + 1, indexAt(time + perPixel));
  }
  return pixels;
}

/**
 * @param {View} view
 * @param {Dygraph} graph
 * @param {CanvasRenderingContext2D} pen
 */
function drawMarkers(view, graph, pen) {
  const { h: height } = graph.getArea();
  pen.fillStyle = themeColour('--warning');
  for (const x of view.marked ? markedPixels(view, graph, view.marked.frames) : []) {
    pen.fillRect(x - 1, height - 7, 2, 7);
  }
  const { seen, absorbed } = view.run.hitchFrames;
  for (const [frames, colour] of /** @type {const} */ ([
    [absorbed, '--second'],
    [seen, '--critical'],
  ])) {
    pen.fillStyle = themeColour(colour);
    for (const x of markedPixels(view, graph, frames))
      pen.fill(new Path2D(`M${x - 3.5} 0h7l-3.5 6z`));
  }
}

/** @param {View} view */
function markerLegend(view) {
  const { seen, absorbed } = view.run.hitchFrames;
  /**
   * @param {string} shape
   * @param {string} colour
   * @param {...(string | Node)} words
   */
  const item = (shape, colour, ...words) =>
    el('span.legend', tinted(el(`span.swatch.${shape}`), colour), ...words);
  const items = [];
  if (seen.length > 0)
    items.push(item('triangle', '--critical', counted(seen.length, 'hitch', 'hitches')));
  if (absorbed.length > 0) {
    const count = counted(absorbed.length, 'hitch', 'hitches');
    items.push(item('triangle', '--second', `${count} that the queue absorbed`));
  }
  if (view.marked) {
    const count = counted(view.marked.frames.length, 'frame', 'frames');
    const clear = button('Clear', 'Stop marking these frames', () => view.unmark());
    items.push(item('tick', '--warning', `${count} with ${view.marked.id} `, clear));
  }
  return items;
}
