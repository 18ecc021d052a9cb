// What a player's gestures do, whether they come from the pointer or the keyboard: cards are
// picked up, put back or moved, or the player is told why there is no such move.

/** @import {Card, Move, MoveInput, Position, State} from "../../client/types.js" */
/** @import {Session} from "./session.js" */
/** @import {Grip, Place} from "./types.js" */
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
 *
 * @param {Session} session
 * @param {Grip} grip
 * @param {{x: number, y: number}} [offset] How far they have been dragged, in px.
 */
export function hold(session, grip, offset) {
  const position = session.positionInPlay;
  // The H key names no one foundation, so only its target can tell whether there is a card.
  const isPile = grip.from.pile !== "foundation";
  const isEmpty = position && isPile && cardsAt(position.state, grip.from).length === 0;
  if (!position || isEmpty) return moveCards(session, grip);
  session.hand = { ...grip, offset };
  if (!offset) session.remark(holding(position, grip));
  session.changed();
}

/**
 * @param {Session} session
 * @param {Grip} grip Picked up, or if cards are in hand already, the pile to put them on.
 */
export function choose(session, grip) {
  const { hand } = session;
  if (!hand) hold(session, grip);
  else moveCards(session, hand, samePile(hand.from, grip.from) ? undefined : grip.from);
}

/**
 * @param {Session} session
 * @param {Grip} grip Dragged to no other pile. If it has no move, the player is told why.
 */
export function drop(session, grip) {
  const position = session.positionInPlay;
  if (position && movesOf(position, grip).length > 0) putBack(session);
  else moveCards(session, grip);
}

/** @param {Session} session The cards in hand go back, with no word about it. */
export function letGo(session) {
  session.hand = undefined;
  session.changed();
}

/** @param {Session} session */
export function putBack(session) {
  session.hand = undefined;
  session.remark(phrase("hand.put_back"));
}

/**
 * Play the move that a gesture means, or say why there is none.
 *
 * @param {Session} session
 * @param {Grip} grip
 * @param {Place} [to] If absent, the card's usual target.
 */
export function moveCards(session, grip, to) {
  const { positionInPlay: position, loading } = session;
  session.hand = undefined;
  if (!position) return session.remark(phrase(loading ? "refused.loading" : "refused.not_now"));
  const move = meantMove(position, grip, to);
  if (move) session.play(move);
  else session.remark(refusal(position, grip, to), grippedCards(position.state, grip));
}

/**
 * @param {State} state
 * @param {Place} place
 * @returns {Card[]} From buried to exposed. Of a foundation, every card that is home.
 */
export function cardsAt(state, { pile, index = 0, suit }) {
  if (pile === "column") return state.columns[index] ?? [];
  if (pile === "cell") return state.cells[index] ? [state.cells[index]] : [];
  return suit ? RANKS.slice(0, state.foundations[suit]).map((rank) => rank + suit) : [];
}

/**
 * @param {State} state
 * @param {Grip} grip
 * @returns {Card[]} The gripped card and those on it, or the top card if the grip is of a pile.
 */
export function grippedCards(state, { from, card }) {
  const cards = cardsAt(state, card ? pileOf(state, card) : from);
  return cards.slice(card ? cards.indexOf(card) : -1);
}

/**
 * @param {Position} position
 * @param {Grip} grip
 */
export function movesOf({ moves }, { from, card }) {
  return moves.filter((move) => isAt(move.from, from) && (!card || move.cards[0] === card));
}

/**
 * @param {Position} position
 * @param {Grip} grip
 * @param {Place} [to] If absent, the card's usual target. Any foundation stands for its own.
 * @returns {Move | undefined} None if the gesture could mean cards from more than one pile.
 */
function meantMove(position, grip, to) {
  const moves = candidates(position, grip, to);
  if (moves.some((move) => !samePile(move.from, moves[0].from))) return undefined;
  // A card's usual target is listed first, and the longest run to a pile last.
  return to ? moves.at(-1) : moves[0];
}

/**
 * Whether two moves of one position do the same. Which cell a card goes to makes no difference.
 *
 * @param {Move} move
 * @param {Move} [other]
 */
export function isSameMove({ cards, to }, other) {
  if (cards[0] !== other?.cards[0]) return false;
  return to.pile === "cell" ? other.to.pile === "cell" : samePile(to, other.to);
}

/**
 * @param {Position} position
 * @param {Grip} grip
 */
function holding(position, grip) {
  const targets = movesOf(position, grip).map((move) => destination(move.to));
  return phrase(targets.length ? "hand.targets" : "hand.no_targets", { ...named(grip), targets });
}

/**
 * Why a gesture has no move. The arguments are those of `meantMove`.
 *
 * @param {Position} position
 * @param {Grip} grip
 * @param {Place} [to]
 */
function refusal(position, grip, to) {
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
    .map((target) => /** @type {MoveInput} */ ({ from, card, to: target }))
    .flatMap((move) => validate({ state, move }).reason ?? []);
  const reason = reasons.find(({ code }) => to || ABOUT_THE_GRIP.includes(code));
  if (reason) return reasonPhrase("refusal", reason);
  if (to) return phrase("refused.there", params);
  const isRun = grippedCards(state, grip).length > 1;
  return phrase(isRun ? "refused.no_column" : "refused.no_place", params);
}

/** @type {(position: Position, grip: Grip, to?: Place) => Move[]} */
const candidates = (position, grip, to) =>
  movesOf(position, grip).filter((move) => (to ? isAt(move.to, anySuit(to)) : !move.reorders));

/** @type {(pile: Place, place: Place) => boolean} */
const isAt = (pile, place) => samePile(place.suit ? pile : anySuit(pile), place);

/** @type {(place: Place) => Place} */
const anySuit = (place) => (place.suit ? { pile: place.pile } : place);

/** @param {Grip} grip */
function named({ from, card }) {
  return { cards: card ? printed(card) : phrase("top_of", { pile: pileName(from) }) };
}
