// Calls to the service.

const TIMEOUT_MS = 15_000;

export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message Can be shown to a player.
   * @param {boolean} retryable Whether the same request may work later.
   */
  constructor(code, message, retryable = false) {
    super(message);
    this.code = code;
    this.retryable = retryable;
  }
}

export class Api {
  /** The service's root. By default, the one that served this script. */
  address = new URL("..", import.meta.url).href;

  /**
   * @param {string} path
   * @param {Record<string, unknown>} query
   */
  get(path, query = {}) {
    return this.#request(`${path}?${queryString(query)}`, {});
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  post(path, body) {
    // The service reads JSON whatever the Content-Type, and leaving it unset saves a preflight.
    return this.#request(path, { method: "POST", body: JSON.stringify(body) });
  }

  /**
   * @param {string} path
   * @param {RequestInit} options
   * @returns {Promise<any>}
   */
  async #request(path, options) {
    const url = `${this.address.replace(/\/$/, "")}/v1/${path}`;
    let response, answer;
    try {
      response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
      answer = await response.json();
    } catch {
      throw new ApiError("unreachable", "The game's server did not answer.", true);
    }
    if (response.ok) return answer;
    throw new ApiError(
      answer?.code ?? "unreachable",
      answer?.detail ?? `The game's server answered with status ${response.status}.`,
      response.status >= 500 || response.status === 429,
    );
  }
}

/** @param {Record<string, unknown>} values Null and undefined ones are left out. */
export function queryString(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== null);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}
