// Small conveniences over the DOM.

/**
 * Elements are never parsed from markup, which a page that requires Trusted Types would forbid.
 *
 * @param {string} selector A tag and its classes: "button.offer.deal".
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function create(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return /** @type {HTMLElement} */ (element);
}

const SVG_TAGS = ["svg", "g", "path", "rect", "circle", "text"];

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
