// Hints and the solution. The nudge, the move and the solution all come from one win.

import type { Game } from "../../client/index.js";
import type { Call, Card, Move, Position } from "../../client/types.js";
import type { Phrase } from "../../shared/words.js";
import type { Session } from "../play/session.js";
import { pileOf } from "../../client/cards.js";
import { countedMoves } from "../../client/game.js";
import { apply } from "../../client/index.js";
import { moveName, phrase, reasonPhrase } from "../../shared/words.js";
import { Stepper } from "./stepper.js";
import { tellOfLoss, tellVerdict } from "./verdicts.js";

interface Saying {
  text: Phrase | string;
  cards: Card[];
}

/** `win` is from the tip's position, and is empty unless the verdict is `winnable`. */
interface Tip {
  verdict: string;
  move: Move | null;
  win: string[];
  nudge: Saying;
  reason: Saying;
}

const tips = new WeakMap<Position, Tip>();

/** The first press nudges, the second shows. */
export function hint(session: Session, game: Game) {
  const { advice } = session;
  if (advice.awaited && !advice.awaited.aborted) {
    advice.isAskedTwice = true;
    return;
  }
  session.ask(async (call) => {
    advice.awaited = call.signal;
    const tip = await tipFor(session, game, call).finally(() => delete advice.awaited);
    const { verdict, move, nudge, reason } = tip;
    if (advice.help !== "hint") game.used.hints += 1;
    if (verdict === "unwinnable") return tellOfLoss(session, game, call, reason.text);
    if (!move) return session.say(reason.text);
    if (advice.help === "hint" || advice.isAskedTwice) return suggest(session, move, reason);
    session.advice = { move, isSecret: true, mentioned: nudge.cards, help: "hint" };
    session.say(nudge.text, {
      offer: { label: "offer.reveal", accept: () => hint(session, game) },
    });
  });
}

export function solution(session: Session, game: Game) {
  session.ask(async (call) => {
    const { verdict, win } = await tipFor(session, game, call);
    if (win.length > 0) session.enter(new Stepper(session, win));
    else await tellVerdict(session, game, call, verdict);
  });
}

export function suggest(session: Session, move: Move, { text, cards }: Saying) {
  session.advice = { move, mentioned: cards, help: "hint" };
  session.say(text, { offer: { label: "offer.play", accept: () => session.play(move) } });
}

export async function tipFor(session: Session, game: Game, call: Call): Promise<Tip> {
  const { position, record } = game;
  // The win to beat is the one that the player was last shown, however much of it they have played.
  const plan = restOf(game.hinted?.latest, game)?.map((move) => move.notation);
  if (plan && plan.length < Number(tips.get(position)?.win.length)) tips.delete(position);
  const tip = tips.get(position) ?? puzzleTip(game) ?? (await askForTip(session, game, call, plan));
  tips.set(position, tip);
  if (tip.win.length > 0) {
    const latest = [...record, ...tip.win];
    const { shortest = latest } = game.hinted ?? {};
    game.hinted = { latest, shortest: latest.length < shortest.length ? latest : shortest };
  }
  return tip;
}

async function askForTip({ client }: Session, game: Game, call: Call, plan?: string[]) {
  const answer = await client.hint({ state: game.position.state, plan }, call);
  const { move, nudge, reason } = answer;
  const win = answer.verdict === "winnable" && move ? [move.notation, ...answer.plan] : [];
  const fits = countedMoves(win) <= game.movesLeft;
  return {
    verdict: fits ? answer.verdict : answer.optimal ? "unwinnable" : "unknown",
    move,
    win: fits ? win : [],
    nudge: { text: reasonPhrase("nudge", nudge), cards: nudge.cards },
    reason: { text: reasonPhrase("hint", reason), cards: reason.cards },
  };
}

/** From a puzzle's own solution, so with no network. */
function puzzleTip(game: Game): Tip | undefined {
  const { puzzle } = game.origin;
  const rest = restOf(puzzle?.solution, game);
  if (!puzzle || !rest) return undefined;
  const [move] = rest;
  const code = move.to.pile === "foundation" ? "send_home" : "look_at";
  const nudge = game.played ? { code, params: { source: move.from }, cards: [] } : puzzle.theme;
  return {
    verdict: "winnable",
    move,
    win: rest.map(({ notation }) => notation),
    nudge: { text: reasonPhrase("nudge", nudge), cards: nudge.cards ?? [] },
    reason: { text: phrase("puzzle.move", { move: moveName(move) }), cards: [] },
  };
}

/**
 * What is left of a win, if the game has kept to it. The game may have used other cells, and sent
 * cards home in another order.
 *
 * @param win From the game's start.
 */
export function restOf(win: string[] | undefined, { start, record, position: { state } }: Game) {
  if (!win) return undefined;
  let made = countedMoves(record);
  const isToCome = ({ cards, to }: Move) =>
    to.pile === "foundation" ? pileOf(state, cards[0]).pile !== "foundation" : --made < 0;
  const moves = apply({ state: start, moves: win })
    .applied.filter(isToCome)
    .map(({ cards, to }) => ({ cards, to: to.pile === "cell" ? { pile: to.pile } : to }));
  try {
    const { status, applied } = apply({ state, moves });
    return status === "won" && made <= 0 ? applied : undefined;
  } catch {
    return undefined; // one of its moves is no longer legal
  }
}
