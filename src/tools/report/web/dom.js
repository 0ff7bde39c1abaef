// Elements are only ever built from text, so a name in a capture cannot become markup.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} spec A tag and its classes, such as "p.help".
 * @param {...(Node | string)} children
 */
function el(spec, ...children) {
  const [tag, ...classes] = spec.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {string} description
 * @param {() => void} action
 */
function button(label, description, action) {
  const element = el('button', label);
  element.setAttribute('aria-label', description);
  element.onclick = action;
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} colour The name of a CSS variable.
 */
function tinted(element, colour) {
  element.style.setProperty('--colour', `var(${colour})`);
  return element;
}

/**
 * A variable of the theme, for a canvas.
 * @param {string} name
 * @param {number} [opacity]
 */
function themeColour(name, opacity = 1) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return `rgba(${red},${green},${blue},${opacity})`;
}

/**
 * Rounds as `rounded` does in text/rounding.hpp, so that a figure reads the same everywhere.
 * @param {?number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
  if (value === null || isNaN(value)) return 'unknown';
  const steps = Math.round(Math.round(Math.abs(value) * 1e5) / 10 ** (5 - decimals));
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return ((Math.sign(value) * steps) / 10 ** decimals || 0).toLocaleString('en-US', digits);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
function counted(count, one, several) {
  return `${fixed(count, 0)} ${count === 1 ? one : several}`;
}

/** @param {string} id */
function goTo(id) {
  byId(id).focus({ preventScroll: true });
  byId(id).parentElement?.scrollIntoView();
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** @param {(Node | string)[][]} rows The header first. An indented label is a minor row. */
function table([header, ...rows]) {
  const body = rows.map(([label, ...cells]) => {
    const minor = typeof label === 'string' && label.startsWith(' ');
    const data = cells.map((cell) =>
      el(['unknown', 'not counted', 'none'].includes(`${cell}`) ? 'td.unknown' : 'td', cell),
    );
    return el(minor ? 'tr.minor' : 'tr', el('th', label), ...data);
  });
  const titles = header.map((title) => el('th', title));
  return el('table', el('thead', el('tr', ...titles)), el('tbody', ...body));
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, () => void>} actions By lower-case key.
 */
function onKeys(element, actions) {
  element.addEventListener('keydown', (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
