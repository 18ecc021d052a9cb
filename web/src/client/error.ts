// The one kind of error that the client throws.

import type { Defect, Problem, Refusal } from "./types.js";

type Details = Partial<Problem> & { retryable?: boolean; retryAfter?: number; cause?: unknown };

export class KingCellError extends Error {
  name = "KingCellError";
  /** A code of the service, `unreachable` or `invalid_saved_game`. */
  code: string;
  /** Whether the same call may work later. */
  retryable: boolean;
  /** The seconds to wait before that, if the service said. */
  retryAfter: number | undefined;
  /** With `invalid_request`: what is wrong, and where. */
  errors: Defect[];
  /** The HTTP status, if there was an answer. */
  status: number | undefined;
  /** With `illegal_move`: its place in the list of moves. */
  index: number | undefined;
  /** With `illegal_move`: why it is refused. */
  reason: Refusal | undefined;

  /** @param message For a programmer. */
  constructor(code: string, message: string, details: Details = {}) {
    const { retryable = false, retryAfter, errors = [], status, index, reason, cause } = details;
    super(message, cause ? { cause } : {});
    this.code = code;
    this.retryable = retryable;
    this.retryAfter = retryAfter;
    this.errors = errors;
    this.status = status;
    this.index = index;
    this.reason = reason;
  }
}

export function invalidRequest(...defects: Defect[]) {
  const first = defects.slice(0, 3).map(({ message }) => message);
  const detail = [...first, ...(defects.length > 3 ? ["There are more errors."] : [])].join(" ");
  return new KingCellError("invalid_request", detail, { errors: defects.slice(0, 20) });
}
