// Small conveniences over the browser's own functions: the DOM and localStorage.
// A browser may forbid storage or run out of it, and the game goes on either way.

/** Of every key in localStorage. The keys, like the values, are a stored format. */
const PREFIX = "kingcell.";

/**
 * @param {string} markup One element. Never text from a player or the service.
 */
export function create(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return /** @type {HTMLElement} */ (document.adoptNode(template.content).firstElementChild);
}

/**
 * An element that the markup is known to have.
 *
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * Whether a player could see and touch some part of an element: it is on screen, and is not
 * hidden, inert or behind a dialog.
 *
 * @param {Element} element
 */
export function isInView(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const box = element.getBoundingClientRect();
  const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  if (left >= right || top >= bottom) return false;
  const shares = [0.1, 0.5, 0.9];
  return shares.some((across) =>
    shares.some((down) => {
      const [x, y] = [left + across * (right - left), top + down * (bottom - top)];
      return element.contains(root.elementFromPoint(x, y));
    }),
  );
}

/**
 * @param {string} name
 * @returns {any} Null if there is nothing readable.
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Undefined removes it.
 * @returns {boolean} Whether it was stored.
 */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
