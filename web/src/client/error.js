// The one kind of error that the client throws.

/** @import {Defect, Problem, Refusal} from "./types.js" */

export class KingCellError extends Error {
  name = "KingCellError";

  /**
   * @param {string} code
   * @param {string} message For a programmer.
   * @param {Partial<Problem> & {retryable?: boolean, retryAfter?: number, cause?: unknown}} [details]
   */
  constructor(code, message, details = {}) {
    const { retryable = false, retryAfter, errors = [], status, index, reason, cause } = details;
    super(message, cause ? { cause } : {});
    /** @type {string} A code of the service, `unreachable` or `invalid_saved_game`. */
    this.code = code;
    /** @type {boolean} Whether the same call may work later. */
    this.retryable = retryable;
    /** @type {number | undefined} The seconds to wait before that, if the service said. */
    this.retryAfter = retryAfter;
    /** @type {Defect[]} With `invalid_request`: what is wrong, and where. */
    this.errors = errors;
    /** @type {number | undefined} The HTTP status, if there was an answer. */
    this.status = status;
    /** @type {number | undefined} With `illegal_move`: its place in the list of moves. */
    this.index = index;
    /** @type {Refusal | undefined} With `illegal_move`: why it is refused. */
    this.reason = reason;
  }
}

/** @param {Defect[]} defects */
export function invalidRequest(...defects) {
  const first = defects.slice(0, 3).map(({ message }) => message);
  const detail = [...first, ...(defects.length > 3 ? ["There are more errors."] : [])].join(" ");
  return new KingCellError("invalid_request", detail, { errors: defects.slice(0, 20) });
}
