// Small conveniences over the DOM.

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
