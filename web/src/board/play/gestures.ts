// What a player's gestures do, whether they come from the pointer or the keyboard: cards are
// picked up, put back or moved, or the player is told why there is no such move.

import type { Card, Move, MoveInput, Position, State } from "../../client/types.js";
import type { Session } from "./session.js";
import type { Grip, Place } from "./types.js";
import { pileOf, printed, RANKS, samePile } from "../../client/cards.js";
import { validate } from "../../client/index.js";
import { destination, phrase, pileName, reasonPhrase } from "../../shared/words.js";

/** The refusals that explain a tap, which has no target. */
const ABOUT_THE_GRIP = [
  "no_such_pile",
  "empty_source",
  "not_a_run",
  "take_back_not_allowed",
  "run_too_long",
];

/**
 * Pick cards up, or go on dragging them.
 * @param offset How far they have been dragged, in px.
 */
export function hold(session: Session, grip: Grip, offset?: { x: number; y: number }) {
  const position = session.positionInPlay;
  // The H key names no one foundation, so only its target can tell whether there is a card.
  const isPile = grip.from.pile !== "foundation";
  const isEmpty = position && isPile && cardsAt(position.state, grip.from).length === 0;
  if (!position || isEmpty) return moveCards(session, grip);
  session.hand = { ...grip, offset };
  if (!offset) session.remark(holding(position, grip));
  session.changed();
}

/** @param grip Picked up, or if cards are in hand already, the pile to put them on. */
export function choose(session: Session, grip: Grip) {
  const { hand } = session;
  if (!hand) hold(session, grip);
  else moveCards(session, hand, samePile(hand.from, grip.from) ? undefined : grip.from);
}

/** @param grip Dragged to no other pile. If it has no move, the player is told why. */
export function drop(session: Session, grip: Grip) {
  const position = session.positionInPlay;
  if (position && movesOf(position, grip).length > 0) putBack(session);
  else moveCards(session, grip);
}

/** The cards in hand go back, with no word about it. */
export function letGo(session: Session) {
  session.hand = undefined;
  session.changed();
}

export function putBack(session: Session) {
  session.hand = undefined;
  session.remark(phrase("hand.put_back"));
}

/**
 * Play the move that a gesture means, or say why there is none.
 * @param to If absent, the card's usual target.
 */
export function moveCards(session: Session, grip: Grip, to?: Place) {
  const { positionInPlay: position, loading } = session;
  session.hand = undefined;
  if (!position) return session.remark(phrase(loading ? "refused.loading" : "refused.not_now"));
  const move = meantMove(position, grip, to);
  if (move) session.play(move);
  else session.remark(refusal(position, grip, to), grippedCards(position.state, grip));
}

/** @returns From buried to exposed. Of a foundation, every card that is home. */
export function cardsAt(state: State, { pile, index = 0, suit }: Place): Card[] {
  if (pile === "column") return state.columns[index] ?? [];
  if (pile === "cell") return state.cells[index] ? [state.cells[index]] : [];
  return suit ? RANKS.slice(0, state.foundations[suit]).map((rank) => rank + suit) : [];
}

/** @returns The gripped card and those on it, or the top card if the grip is of a pile. */
export function grippedCards(state: State, { from, card }: Grip): Card[] {
  const cards = cardsAt(state, card ? pileOf(state, card) : from);
  return cards.slice(card ? cards.indexOf(card) : -1);
}

export function movesOf({ moves }: Position, { from, card }: Grip) {
  return moves.filter((move) => isAt(move.from, from) && (!card || move.cards[0] === card));
}

/**
 * @param to If absent, the card's usual target. Any foundation stands for its own.
 * @returns None if the gesture could mean cards from more than one pile.
 */
function meantMove(position: Position, grip: Grip, to?: Place): Move | undefined {
  const moves = candidates(position, grip, to);
  if (moves.some((move) => !samePile(move.from, moves[0].from))) return undefined;
  // A card's usual target is listed first, and the longest run to a pile last.
  return to ? moves.at(-1) : moves[0];
}

/** Whether two moves of one position do the same. Which cell a card goes to makes no difference. */
export function isSameMove({ cards, to }: Move, other?: Move) {
  if (cards[0] !== other?.cards[0]) return false;
  return to.pile === "cell" ? other.to.pile === "cell" : samePile(to, other.to);
}

function holding(position: Position, grip: Grip) {
  const targets = movesOf(position, grip).map((move) => destination(move.to));
  return phrase(targets.length ? "hand.targets" : "hand.no_targets", { ...named(grip), targets });
}

/** Why a gesture has no move. The arguments are those of `meantMove`. */
function refusal(position: Position, grip: Grip, to?: Place) {
  const [{ state }, { from, card }, params] = [position, grip, named(grip)];
  if (candidates(position, grip, to).length > 0) return phrase("refused.which_card");
  if (from.pile === "foundation" && !from.suit) {
    return phrase(to ? "refused.there" : "refused.anywhere", params);
  }
  const [reorder] = to ? [] : movesOf(position, grip);
  if (reorder) return phrase("refused.no_gain", { ...params, target: pileName(reorder.to) });

  // A tap names no pile, so every other column is tried.
  const targets = to ? [anySuit(to)] : state.columns.map((_, index) => ({ pile: "column", index }));
  const reasons = targets
    .filter((target) => to || !samePile(target, from))
    .map((target) => ({ from, card, to: target }) as MoveInput)
    .flatMap((move) => validate({ state, move }).reason ?? []);
  const reason = reasons.find(({ code }) => to || ABOUT_THE_GRIP.includes(code));
  if (reason) return reasonPhrase("refusal", reason);
  if (to) return phrase("refused.there", params);
  const isRun = grippedCards(state, grip).length > 1;
  return phrase(isRun ? "refused.no_column" : "refused.no_place", params);
}

const candidates = (position: Position, grip: Grip, to?: Place): Move[] =>
  movesOf(position, grip).filter((move) => (to ? isAt(move.to, anySuit(to)) : !move.reorders));

const isAt = (pile: Place, place: Place): boolean =>
  samePile(place.suit ? pile : anySuit(pile), place);

const anySuit = (place: Place): Place => (place.suit ? { pile: place.pile } : place);

function named({ from, card }: Grip) {
  return { cards: card ? printed(card) : phrase("top_of", { pile: pileName(from) }) };
}
