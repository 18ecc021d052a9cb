// A puzzle's goal: to win within a count of moves, of which those to a foundation are free.

/** @import {Game, PuzzleGoal} from "../../client/game.js" */
/** @import {Position} from "../../client/types.js" */
/** @import {Phrase} from "../../shared/words.js" */
/** @import {Session} from "../play/session.js" */
import { apply } from "../../client/index.js";
import { phrase } from "../../shared/words.js";

/** @param {PuzzleGoal} puzzle */
export function goalOf({ moves_allowed: count }) {
  return phrase("puzzle.goal", { count });
}

/** @param {Game} game Gives whether it is a puzzle with too few moves left, or none to make. */
export function isOutOfReach({ origin, movesLeft, position }) {
  if (!origin.puzzle) return false;
  return movesLeft < 0 || position.status === "stuck" || (movesLeft === 0 && !goesHome(position));
}

/** @type {(session: Session, game: Game, why?: Phrase | string) => void} */
export function tellOutOfReach(session, { origin }, why) {
  const accept = () => session.travel((game) => game.restart());
  const text = phrase("puzzle.out", { count: Number(origin.puzzle?.moves_allowed) });
  session.say(text, {
    offer: { label: "offer.another_try", accept },
    remark: why,
    isWarning: true,
  });
}

/** @type {(position: Position) => boolean} Whether moves to the foundations alone can win. */
function goesHome({ state, moves, status }) {
  const move = moves.find(({ to }) => to.pile === "foundation");
  return move ? goesHome(apply({ state, moves: [move], autoplay: "safe" })) : status === "won";
}
