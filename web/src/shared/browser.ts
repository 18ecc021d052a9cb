// Small conveniences over the DOM.

/**
 * Elements are never parsed from markup, which a page that requires Trusted Types would forbid.
 * @param selector A tag and its classes: "button.offer.deal".
 */
export function create(
  selector: string,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element as HTMLElement;
}

const SVG_TAGS = ["svg", "g", "path", "rect", "circle", "text"];

/** An element that the markup is known to have. */
export function find<Kind extends Element = HTMLElement>(parent: ParentNode, selector: string) {
  return parent.querySelector(selector) as Kind;
}

/**
 * Whether a player could see and touch some part of an element: it is on screen, and is not
 * hidden, inert or behind a dialog.
 */
export function isInView(element: Element) {
  const root = element.getRootNode() as Document | ShadowRoot;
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
