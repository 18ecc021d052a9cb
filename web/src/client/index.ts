// KingCell's JavaScript client: the rules, a game with its history, and calls to the service.
// Only what this file exports is public.

import type { ApplyBody, MoveInput, Outcome, Position, StateInput, Validation } from "./types.js";
import { KingCellError } from "./error.js";
import { readAutoplay, readBody, readMove, readMoves } from "./input.js";
import { legalMove, playMoves } from "./play.js";
import { positionOf } from "./rules.js";

export { Client } from "./client.js";
export { Game } from "./game.js";
export { KingCellError };

/** List the legal moves, as POST /v1/moves does. */
export function moves(body: { state: StateInput }): Position {
  return positionOf(readBody(body, []));
}

/** Check one move, as POST /v1/validate does. An illegal move is answered with its reason. */
export function validate(body: { state: StateInput; move: MoveInput }): Validation {
  const state = readBody(body, ["move"]);
  try {
    return { legal: true, move: legalMove(state, readMove(body.move, "/move")), reason: null };
  } catch (error) {
    if (!(error instanceof KingCellError && error.reason)) throw error;
    return { legal: false, move: null, reason: error.reason };
  }
}

/** Play moves, as POST /v1/apply does. An illegal one throws, with its `index` and its `reason`. */
export function apply(body: ApplyBody): Outcome {
  const start = readBody(body, ["moves", "autoplay"]);
  const { state, applied } = playMoves(start, readMoves(body.moves), readAutoplay(body.autoplay));
  return { ...positionOf(state), applied };
}
