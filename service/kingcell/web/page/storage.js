// What the page keeps across reloads. The keys, like the values, are a stored format.

const PREFIX = "kingcell.";

/**
 * @param {string} name
 * @returns {any} Null if there is nothing readable, or the browser forbids storage.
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
 * @param {unknown} value
 * @returns {boolean} Whether it was kept. The game goes on either way.
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
