// Whether the game can still be won, and the way back when it can't.

import type { Game } from "../../client/index.js";
import type { Call } from "../../client/types.js";
import type { Phrase } from "../../shared/words.js";
import type { Session } from "../play/session.js";
import type { Offer } from "../play/types.js";
import { moveName, phrase } from "../../shared/words.js";
import { newDeal, toolsOf } from "../play/controls.js";
import { turnsWithin } from "../play/score.js";
import { suggest, tipFor } from "./hints.js";
import { tellOutOfReach } from "./puzzle.js";

export function check(session: Session, game: Game) {
  session.ask(async (call) => {
    const { verdict } = await session.client.solve({ state: game.position.state }, call);
    await tellVerdict(session, game, call, verdict);
  });
}

/** Check, and speak only if the game is lost. */
export function warn(session: Session, game: Game) {
  session.ask(async (call) => {
    const { verdict } = await session.client.solve({ state: game.position.state }, call);
    // A move is counted once, however often undo, redo or a reload comes back to it.
    if (session.turn.length > 0) game.used.checks += 1;
    if (verdict !== "unwinnable") return;
    const { start_verdict: atStart, losing_move: losing } = await findLoss(session, game, call);
    if (atStart === "unwinnable") return tellOfLostDeal(session);
    const { undo } = toolsOf(session);
    if (losing && turnsWithin(game, losing.index) === game.played - 1) {
      const offer = undo ? { label: "offer.take_back", accept: undo } : undefined;
      return session.say(phrase("verdict.just_lost"), { offer, isWarning: true });
    }
    session.say(phrase("verdict.unwinnable"), { offer: wayBack(session, game), isWarning: true });
  });
}

export function wayBack(session: Session, game: Game): Offer | undefined {
  const accept = () => session.ask((call) => goBack(session, game, call));
  const isAllowed = session.allows("check") && session.allows("undo");
  return isAllowed ? { label: "offer.way_back", accept } : undefined;
}

export async function tellVerdict(session: Session, game: Game, call: Call, verdict: string) {
  game.used.checks += 1;
  const text = phrase(`verdict.${verdict}`);
  if (verdict === "unwinnable") await tellOfLoss(session, game, call, text);
  else session.say(text);
}

export async function tellOfLoss(session: Session, game: Game, call: Call, text: Phrase | string) {
  if (game.origin.puzzle) return tellOutOfReach(session, game);
  const atStart = game.played ? await session.client.solve({ state: game.start }, call) : undefined;
  if (!atStart || atStart.verdict === "unwinnable") tellOfLostDeal(session);
  else session.say(text, { offer: wayBack(session, game) });
}

export function tellOfLostDeal(session: Session) {
  const key = session.game?.played ? "review.lost_from_start" : "verdict.lost_deal";
  session.say(phrase(key), { offer: newDeal(session) });
}

/** Undo the losing move. */
async function goBack(session: Session, game: Game, call: Call) {
  const review = await findLoss(session, game, call);
  const { last_winnable: last, losing_move: losing } = review;
  game.used.checks += 1;
  if (review.start_verdict === "unwinnable") return tellOfLostDeal(session);
  if (last === null) return session.say(phrase("review.no_win_found"));
  session.travel(() => {
    if (game.goTo(turnsWithin(game, last))) game.used.undos += 1;
  });
  session.say(phrase("review.last_winnable"));
  if (!losing || game.record.length !== last) return;
  // The review's own better move may be any that wins. The hint's is the one that a report expects.
  session.ask(async (call) => {
    const { move, win } = await tipFor(session, game, call);
    if (!move || win.length === 0) return;
    const text = phrase("review.losing_move", { move: moveName(losing), better: moveName(move) });
    suggest(session, move, { text, cards: losing.cards });
  });
}

function findLoss({ client }: Session, { start, record }: Game, call: Call) {
  return client.review({ state: start, moves: record, goal: "any" }, call);
}
