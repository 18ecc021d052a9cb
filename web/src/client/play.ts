// Playing the moves that a caller asks for, or saying why one is refused.

import type { AppliedMove, Autoplay, Card, Move, MoveRequest } from "./types.js";
import type { Params, Pile, State, Wording } from "./types.js";
import english from "../../../service/kingcell/game/languages/en.json";
import { CELL_NAMES, KING, RANKS } from "./cards.js";
import { cardsIn, homeOf, isRed, pileOf, printed, rankOf, samePile, suitOf } from "./cards.js";
import { KingCellError } from "./error.js";
import { buildsOn, fillsEmptyColumn, isWon, longestRun, makeMove } from "./rules.js";
import { newMove, nextAutoplay, nextMicrosoftAutoplay, ruleOf, runLength } from "./rules.js";

/**
 * Autoplay follows each move but a take-back, and runs once if there are no moves.
 *
 * Solutions for Microsoft FreeCell write "27" for a whole run that goes to an empty column, where
 * our notation means one card. With `microsoft`, moves that fail as written are tried that way.
 */
export function playMoves(state: State, requests: MoveRequest[], autoplay: Autoplay) {
  const failures = [];
  for (const wholeRuns of autoplay === "microsoft" ? [false, true] : [false]) {
    try {
      return playAll(state, requests, autoplay, wholeRuns);
    } catch (error) {
      if (!(error instanceof KingCellError)) throw error;
      failures.push(error);
    }
  }
  throw failures.reduce((one, other) => (Number(other.index) > Number(one.index) ? other : one));
}

function playAll(state: State, requests: MoveRequest[], autoplay: Autoplay, wholeRuns: boolean) {
  const applied: AppliedMove[] = [];
  const play = (move: Move, auto: boolean) => {
    state = makeMove(state, move);
    applied.push({ ...move, auto });
  };
  const nextMove = autoplay === "safe" ? nextAutoplay : nextMicrosoftAutoplay;
  const sendHome = () => {
    for (let move; autoplay !== "none" && (move = nextMove(state));) play(move, true);
  };
  for (const [index, request] of requests.entries()) {
    try {
      const move = legalMove(state, wholeRuns ? withWholeRun(state, request) : request);
      play(move, false);
      if (move.from.pile !== "foundation") sendHome();
    } catch (error) {
      if (error instanceof KingCellError) error.index = index;
      throw error;
    }
  }
  if (requests.length === 0) sendHome();
  return { state, applied };
}

/** A move to an empty column that names only piles gets the count of the longest run allowed. */
function withWholeRun(state: State, request: MoveRequest) {
  const { source, target, count, cards, card } = request;
  if (count || cards || card || ruleOf(state, "empty_column") === "king") return request;
  if (source?.pile !== "column" || target?.pile !== "column") return request;
  if (!exists(state, source) || state.columns[target.index]?.length !== 0) return request;
  const run = runLength(state, cardsIn(state, source));
  return { ...request, count: Math.min(run, longestRun(state, true)) };
}

/** The legal move that a request names. Throws `illegal_move` with the first reason against it. */
export function legalMove(state: State, request: MoveRequest) {
  if (isWon(state)) throw refusal("game_over");
  const kind = request.targetKind;
  const from = request.source ?? pileOf(state, request.cards?.[0] ?? request.card ?? "");
  const named = request.target;
  for (const pile of [from, named]) {
    if (pile && !exists(state, pile)) throw refusal("no_such_pile", { variant: "named", pile });
  }
  if (kind === "cell" && !state.cells.length)
    throw refusal("no_such_pile", { variant: "no_cells" });
  if (named ? samePile(from, named) : kind === "foundation" && from.pile === kind) {
    throw refusal("same_pile");
  }
  if (from.pile === "foundation" && !state.rules.take_back) throw refusal("take_back_not_allowed");

  const cards = movingCards(state, request, from);
  if (cards.length > 1 && kind !== "column") throw refusal("one_card_only", { variant: kind });
  const to = named ?? (kind === "cell" ? firstEmptyCell(state) : homeOf(cards[0]));
  if (to.pile === "foundation") checkFoundation(state, cards[0], to);
  else if (to.pile === "cell") checkCell(state, to);
  else checkColumn(state, cards, to);
  return newMove(state, { from, cards }, to);
}

function exists({ columns, cells }: State, pile: Pile) {
  return pile.pile === "foundation" || pile.index < (pile.pile === "cell" ? cells : columns).length;
}

function movingCards(state: State, { cards, card, count, target }: MoveRequest, source: Pile) {
  const pile = cardsIn(state, source);
  if (pile.length === 0) throw refusal("empty_source", { source });
  const run = pile.slice(-runLength(state, pile));
  const fromCard = card && pile.includes(card) ? pile.length - pile.indexOf(card) : undefined;
  const size = cards?.length ?? fromCard ?? count ?? impliedSize(state, run, target);
  const moving = pile.slice(-size);
  if (cards && cards.join() !== moving.join()) {
    throw refusal("card_not_there", { variant: "cards", cards, source });
  }
  if (size > pile.length) throw refusal("card_not_there", { variant: "count", count, source });
  if (card && card !== moving[0])
    throw refusal("card_not_there", { variant: "card", card, source });
  if (size > run.length)
    throw refusal("not_a_run", { card: run[0], base: pile.at(-run.length - 1) });
  return moving;
}

/** How many cards of a run a move means when it names only piles. */
function impliedSize(state: State, run: Card[], target?: Pile) {
  if (target?.pile !== "column") return 1;
  const base = cardsIn(state, target).at(-1);
  if (base) {
    const head = run.findIndex((card) => rankOf(card) === rankOf(base) - 1);
    return head < 0 ? 1 : run.length - head;
  }
  return ruleOf(state, "empty_column") === "king" && rankOf(run[0]) === KING ? run.length : 1;
}

function firstEmptyCell({ cells }: State): Pile {
  if (!cells.includes(null)) throw refusal("cell_occupied", { variant: "all" });
  return { pile: "cell", index: cells.indexOf(null) };
}

function checkCell(state: State, target: Pile) {
  const [blocker] = cardsIn(state, target);
  if (blocker) throw refusal("cell_occupied", { variant: "named", blocker, target });
}

function checkFoundation(state: State, card: Card, target: Extract<Pile, { pile: "foundation" }>) {
  const height = state.foundations[target.suit];
  if (height === KING) throw refusal("wrong_rank", { variant: "complete", target });
  const about = { variant: "foundation", card, target };
  const wanted = RANKS[height] + target.suit;
  if (rankOf(card) !== height + 1) throw refusal("wrong_rank", { ...about, wanted });
  if (card !== wanted) throw refusal("wrong_suit", about);
}

function checkColumn(state: State, cards: Card[], target: Pile) {
  const [card] = cards;
  const base = cardsIn(state, target).at(-1);
  if (!base && !fillsEmptyColumn(state, card)) throw refusal("king_required");
  if (base && !buildsOn(state, card, base)) {
    const [rank, suit] = [rankOf(base) - 1, suitOf(base)];
    if (rank === 0) throw refusal("wrong_rank", { variant: "ace", card, base });
    if (rank !== rankOf(card)) throw refusal("wrong_rank", { variant: "column", card, base, rank });
    if (ruleOf(state, "build") === "suit") {
      throw refusal("wrong_suit", { variant: "column", card, base, suit });
    }
    throw refusal("wrong_color", { card, base, color: isRed(suit) ? "black" : "red" });
  }
  const max_run = longestRun(state, !base);
  if (cards.length > max_run) throw refusal("run_too_long", { max_run, count: cards.length });
}

function refusal(code: string, params: Params = {}) {
  const key = ["refusal", code, params.variant].filter(Boolean).join(".");
  const message = filled(key, (name) => (WRITERS[name] ?? String)(params[name as keyof Params]));
  const reason = { code, message, ...(params.max_run && { max_run: params.max_run }), params };
  return new KingCellError("illegal_move", message, { reason });
}

const ENGLISH: Record<string, string> = english;

/**
 * @param key Of a template.
 * @param wordsFor What fills the blank of that name.
 */
function filled(key: string, wordsFor: (name: string) => string) {
  return ENGLISH[key].replace(/\{(\w+)\}/g, (_, name) => wordsFor(name));
}

function pileName(pile: Pile) {
  if (pile.pile === "foundation") return filled("pile.foundation", () => WRITERS.suit(pile.suit));
  const name = (pile.pile === "cell" && CELL_NAMES[pile.index]) || String(pile.index + 1);
  return filled(`pile.${pile.pile}`, () => name);
}

/** How a param is put into English. */
const WRITERS: Wording<string> = {
  cards: (cards) => cards.map(printed).join(" "),
  card: printed,
  base: printed,
  blocker: printed,
  wanted: printed,
  source: pileName,
  target: pileName,
  pile: pileName,
  rank: (rank) => ENGLISH[`a_rank.${RANKS[rank - 1]}`],
  suit: (suit) => ENGLISH[`suit.${suit}`],
  color: (color) => ENGLISH[`color.${color}`],
};
