// JSON in localStorage. A browser may forbid storage or run out of it, so nothing here throws.

/** Of every key in localStorage. The keys, like the values, are a stored format. */
const PREFIX = "kingcell.";

/** @returns Whatever was stored, which may be damaged, or null if there is nothing readable. */
export function recall(name: string) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param value Undefined removes it.
 * @returns Whether it was stored.
 */
export function remember(name: string, value: unknown): boolean {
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
