// The one kind of error that the client throws.

/** @import {Defect, Problem, Refusal} from "./types.js" */

export class KingCellError extends Error {
  name = "KingCellError";

  /**
   * @param {Problem} problem In the form of the service's own.
   * @param {{cause?: unknown}} [options]
   */
  constructor({ code, detail, retryable = false, errors = [], status, index, reason }, options) {
    super(detail, options);
    /** @type {string} A code of the service, `unreachable` or `invalid_saved_game`. */
    this.code = code;
    /** @type {boolean} Whether the same call may work later. */
    this.retryable = retryable;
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
  return new KingCellError({ code: "invalid_request", detail, errors: defects.slice(0, 20) });
}
