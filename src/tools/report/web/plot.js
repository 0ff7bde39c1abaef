// A titled dygraph in the colours of the theme.

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {string} colour The name of a CSS variable.
 * @property {boolean} faint
 * @property {[number, number][]} points
 */

const AXIS_WIDTH = 44;

class Plot {
  /**
   * @param {HTMLElement} parent
   * @param {string} title
   * @param {string} xUnit
   * @param {string} yUnit
   */
  constructor(parent, title, xUnit, yUnit) {
    this.header = el('header', el('h3', title));
    this.canvasHolder = el('div.graph');
    this.area = el('div.plot', this.canvasHolder);
    this.area.setAttribute('role', 'img');
    this.area.setAttribute('aria-label', `Chart: ${title}`);
    this.element = el('div.chart', this.header, this.area);
    parent.append(this.element);
    /** @param {string} unit */
    const inUnit = (unit) => (/** @type {number} */ value) => `${+value.toFixed(4)}${unit}`;
    this.graph = new Dygraph(this.canvasHolder, [[0, 0]], {
      labels: ['x', 'y'],
      legend: 'never',
      showLabelsOnHighlight: false,
      highlightCircleSize: 0,
      connectSeparatedPoints: true,
      interactionModel: {},
      axes: {
        x: { axisLabelFormatter: inUnit(xUnit), drawGrid: false, pixelsPerLabel: 80 },
        y: { axisLabelFormatter: inUnit(yUnit), axisLabelWidth: AXIS_WIDTH, pixelsPerLabel: 28 },
      },
    });
  }

  /**
   * Series are labelled by number, because dygraphs would take a name for markup.
   * @param {Line[]} lines
   * @param {object} options
   */
  draw(lines, options) {
    const rows = lines.flatMap((line, index) =>
      line.points.map(([x, y]) => [x, ...lines.map((_, other) => (other === index ? y : null))]),
    );
    rows.sort((one, other) => Number(one[0]) - Number(other[0]));
    this.graph.resize();
    this.graph.updateOptions({
      file: rows.length > 0 ? rows : [[0, ...lines.map(() => null)]],
      labels: ['x', ...lines.map((_, index) => `${index}`)],
      colors: lines.map((line) => themeColour(line.colour, line.faint ? 0.6 : 1)),
      gridLineColor: themeColour('--grid'),
      gridLineWidth: 1,
      axisLineColor: themeColour('--line'),
      ...options,
    });
  }

  /**
   * @param {{name: string, colour: string, reading?: string, note?: string}[]} entries
   * @param {string} [where] The frame that every reading is of.
   */
  showLegend(entries, where = '') {
    const items = entries.map(({ name, colour, reading = '', note = '' }) =>
      el(
        'span.legend',
        tinted(el('span.swatch'), colour),
        name,
        el('b', reading),
        el('small', note),
      ),
    );
    if (where) items.unshift(el('span.legend', where));
    this.header.replaceChildren(this.header.children[0], ...items);
  }
}
