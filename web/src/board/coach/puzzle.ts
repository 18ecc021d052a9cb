// A puzzle's goal: to win within a count of moves, of which those to a foundation are free.

import type { Game, PuzzleGoal } from "../../client/game.js";
import type { Phrase } from "../../shared/words.js";
import type { Session } from "../play/session.js";
import { phrase } from "../../shared/words.js";

export function goalOf({ moves_allowed: count }: PuzzleGoal) {
  return phrase("puzzle.goal", { count });
}

/** Whether a game is a puzzle with too few moves left, or none to make. */
export function isOutOfReach({ origin, movesLeft, position }: Game) {
  if (!origin.puzzle) return false;
  const canGoHome = position.status === "won" || position.can_finish;
  return movesLeft < 0 || position.status === "stuck" || (movesLeft === 0 && !canGoHome);
}

export function tellOutOfReach(session: Session, { origin }: Game, why?: Phrase | string) {
  const accept = () => session.travel((game) => game.restart());
  const text = phrase("puzzle.out", { count: Number(origin.puzzle?.moves_allowed) });
  session.say(text, {
    offer: { label: "offer.another_try", accept },
    remark: why,
    isWarning: true,
  });
}
