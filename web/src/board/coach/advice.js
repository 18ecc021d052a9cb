// What a player can ask the coach during a game. The session calls these; see its `consult`.

/** @import {Call, Card, Hint, Move, Position} from "../../client/types.js" */
/** @import {Session} from "../play/session.js" */
/** @import {Victory} from "../play/types.js" */
/** @import {Phrase} from "../../shared/words.js" */
import { Game } from "../../client/index.js";
import { turnsWithin } from "../play/gestures.js";
import { moveName, phrase, reasonPhrase } from "../../shared/words.js";

/** @typedef {(session: Session, game: Game, call: Call) => Promise<void>} Question */

/** @type {WeakMap<Position, Hint>} The nudge, the move and the solution come from one answer. */
const hints = new WeakMap();

/** @type {Question} The first press gives a nudge, and the second the move. */
export async function hint(session, game, call) {
  const { verdict, move, reason, nudge } = await hintFor(session, game, call);
  const text = reasonPhrase("hint", reason);
  if (move && session.advice.help === "hint") return suggest(session, move, text, reason.cards);
  game.used.hints += 1;
  if (!move || verdict === "unwinnable") return tellOfLoss(session, game, call, text);
  session.advice = { move, isSecret: true, mentioned: nudge.cards, help: "hint" };
  const offer = { label: "offer.reveal", accept: () => session.consult("hint") };
  session.say(reasonPhrase("nudge", nudge), { offer });
}

/** @type {Question} */
export async function check(session, game, call) {
  const { verdict } = await session.client.solve({ state: game.position.state }, call);
  await tellVerdict(session, game, call, verdict);
}

/** @type {Question} */
export async function solution(session, game, call) {
  const { verdict, move, plan } = await hintFor(session, game, call);
  if (verdict === "winnable" && move) session.stepThrough([move.notation, ...plan]);
  else await tellVerdict(session, game, call, verdict);
}

/** @type {Question} Check the position after a move, and speak only if the game is lost. */
export async function warn(session, game, call) {
  const { verdict } = await session.client.solve({ state: game.position.state }, call);
  game.used.checks += 1;
  if (verdict !== "unwinnable") return;
  const review = await session.client.review({ state: game.start, moves: game.record }, call);
  if (review.start_verdict === "unwinnable") return session.tellOfLostDeal();
  const [losing, { undo }] = [review.losing_move, session.tools];
  if (losing && turnsWithin(game, losing.index) === game.played - 1) {
    const offer = undo ? { label: "offer.take_back", accept: undo } : undefined;
    return session.say(phrase("verdict.just_lost"), { offer, isWarning: true });
  }
  session.say(phrase("verdict.unwinnable"), { offer: session.wayBack, isWarning: true });
}

/** @type {Question} Undo as far as the move that lost the game. */
export async function goBack(session, game, call) {
  const review = await session.client.review({ state: game.start, moves: game.record }, call);
  const { last_winnable: last, losing_move: losing, better_move: better } = review;
  game.used.checks += 1;
  if (review.start_verdict === "unwinnable") return session.tellOfLostDeal();
  if (last === null) return session.say(phrase("review.no_win_found"));
  session.travel(() => {
    if (game.goTo(turnsWithin(game, last))) game.used.undos += 1;
  });
  if (!losing || !better || game.record.length !== last) {
    return session.say(phrase("review.last_winnable"));
  }
  const moves = { move: moveName(losing), better: moveName(better) };
  suggest(session, better, phrase("review.losing_move", moves), losing.cards);
}

/** @type {Question} Show a win that the player has since undone or restarted. */
export async function revisit(session, { start, win }) {
  if (!win) return;
  const game = new Game({ state: start });
  game.play(win.turns.flat(), { autoplay: "none" });
  const buttons = { close: () => session.enter(undefined) };
  const announce = () => {
    session.showVictory(victory);
    return true;
  };
  /** @type {Victory} */
  const victory = { win, mode: { game, buttons, announce } };
  session.enter(victory.mode);
}

/** @type {(session: Session, game: Game, call: Call) => Promise<Hint>} */
async function hintFor(session, { position, record }, call) {
  const { state } = position;
  const hint =
    hints.get(position) ?? (await session.client.hint({ state, goal: "shortest" }, call));
  hints.set(position, hint);
  if (hint.verdict === "winnable" && hint.move) {
    const win = [...record, hint.move.notation, ...hint.plan];
    if (win.length < (session.shortestWin?.length ?? Infinity)) session.shortestWin = win;
  }
  return hint;
}

/** @type {(session: Session, game: Game, call: Call, verdict: string) => Promise<void>} */
async function tellVerdict(session, game, call, verdict) {
  game.used.checks += 1;
  const text = phrase(`verdict.${verdict}`);
  if (verdict === "unwinnable") await tellOfLoss(session, game, call, text);
  else session.say(text);
}

/** @type {(session: Session, game: Game, call: Call, text: Phrase | string) => Promise<void>} */
async function tellOfLoss(session, { played, start }, call, text) {
  const atStart = played ? await session.client.solve({ state: start }, call) : undefined;
  if (!atStart || atStart.verdict === "unwinnable") session.tellOfLostDeal();
  else session.say(text, { offer: session.wayBack });
}

/** @type {(session: Session, move: Move, text: Phrase | string, mentioned: Card[]) => void} */
function suggest(session, move, text, mentioned) {
  session.advice = { move, mentioned, help: "hint" };
  session.say(text, { offer: { label: "offer.play", accept: () => session.play(move) } });
}
