// What the board says when the player's own game comes to a position.

import type { Game } from "../../client/index.js";
import type { Phrase } from "../../shared/words.js";
import type { Session } from "./session.js";
import { phrase } from "../../shared/words.js";
import { goalOf, isOutOfReach, tellOutOfReach } from "../coach/puzzle.js";
import { warn, wayBack } from "../coach/verdicts.js";
import { showVictory, victoryOf } from "../coach/victory.js";
import { newDeal } from "./controls.js";

/** @param news Said unless there is something more pressing. */
export function announce(session: Session, game: Game, news: Phrase) {
  const { status, moves, can_finish: canFinish } = game.position;
  const { puzzle } = game.origin;
  const deadEnd = phrase(moves.some((move) => !move.reorders) ? "news.circle" : "news.stuck");
  if (isOutOfReach(game)) return tellOutOfReach(session, game, status === "stuck" ? deadEnd : "");
  if (status === "won") return showVictory(session, victoryOf(game));
  if (canFinish) {
    const offer = { label: "offer.finish", accept: () => session.play(null, "safe") };
    return session.say(phrase("news.can_finish"), { offer });
  }
  if (puzzle) {
    return session.say(game.played ? news : phrase("puzzle.start", { goal: goalOf(puzzle) }));
  }
  if (status === "stuck") {
    session.say(deadEnd, { offer: game.played ? wayBack(session, game) : newDeal(session) });
  } else {
    session.say(news);
  }
  if (session.settings.warn && game.played > 0) warn(session, game);
}
