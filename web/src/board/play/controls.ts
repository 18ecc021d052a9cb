// The buttons that the board has just now: its tools, and the offer beside its message.

import type { Session } from "./session.js";
import type { Buttons, Offer } from "./types.js";
import { hint, solution } from "../coach/hints.js";
import { isOutOfReach } from "../coach/puzzle.js";
import { check } from "../coach/verdicts.js";
import { revisit } from "../coach/victory.js";

export const TOOLS = "undo restart hint check solution report practice deal".split(" ");

/** For the player's own game, even if a mode hides them. */
export function toolsOf(session: Session): Buttons {
  const game = session.loading || session.mode?.game ? undefined : session.game;
  const isPlaying = game && game.position.status !== "won" && !isOutOfReach(game);
  const all: Buttons = {
    undo: game?.canUndo ? () => session.travel((shown) => shown.undo()) : false,
    redo: game?.canRedo ? () => session.travel((shown) => shown.redo()) : false,
    restart: game?.played ? () => session.travel((shown) => shown.restart()) : false,
    hint: isPlaying ? () => hint(session, game) : false,
    check: isPlaying ? () => check(session, game) : false,
    solution: isPlaying ? () => solution(session, game) : false,
  };
  // Asking after each first move would solve a puzzle.
  if (session.game?.origin.puzzle) delete all.check;
  const isAllowed = (name: string) => session.allows(name === "redo" ? "undo" : name);
  return Object.fromEntries(Object.entries(all).filter(([name]) => isAllowed(name)));
}

/** The note's own, or one that stands longer. */
export function offerOf(session: Session): Offer | undefined {
  const { game, note, mode, victory, opener } = session;
  if (note.offer || mode || !game) return note.offer;
  if (opener.retry || victory) return opener.retry;
  if (session.isRecord && game.undone.length > 0) {
    return { label: "offer.steps", accept: () => session.replay() };
  }
  if (game.origin.puzzle) return game.won ? newDeal(session) : undefined;
  if (game.win && session.allows("report")) {
    return { label: "offer.win", accept: () => revisit(session, game) };
  }
  if (game.played > 0 || !game.canUndo) return undefined;
  return { label: "offer.unrestart", accept: () => session.travel((shown) => shown.undo()) };
}

export function newDeal(session: Session): Offer | undefined {
  const label = session.game?.origin.puzzle ? "button.puzzle" : "button.deal";
  return session.allows("deal") ? { label, accept: session.host.deal } : undefined;
}
