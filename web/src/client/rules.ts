// The rules of every game: which moves are legal, and which cards go home by themselves.
// The service's game/ package is the reference, and a test holds this equal to it.

import type { Card, Move, Pile, Position, Rules, State } from "./types.js";
import { CELL_NAMES, COLUMN_NAMES, DECK, KING, SUITS } from "./cards.js";
import { cardsIn, homeOf, isRed, rankOf, suitOf } from "./cards.js";

/** Cards that may move as one, and where they lie. */
export interface Run {
  from: Pile;
  cards: Card[];
}

const LARGEST_CIRCLE = 32; // positions
const USUAL = { run_limit: "stepwise", take_back: false, free_cells: 4, column_count: 8 };

/** The default rules of each game. */
export const GAMES: Record<string, Omit<Required<Rules>, "game">> = {
  kingcell: { ...USUAL, build: "rank", empty_column: "king", run_limit: "linear" },
  freecell: { ...USUAL, build: "color", empty_column: "any" },
  bakers_game: { ...USUAL, build: "suit", empty_column: "any" },
  seahaven_towers: { ...USUAL, build: "suit", empty_column: "king", column_count: 10 },
  bath: { ...USUAL, build: "color", empty_column: "king", column_count: 10, free_cells: 2 },
};

/** Every rule, with the game's default for any that is left out. */
export function allRules(rules: Partial<Rules>): Required<Rules> {
  const game = rules.game ?? "kingcell";
  return { game, ...GAMES[game], ...rules };
}

export function ruleOf({ rules }: State, name: "build" | "empty_column") {
  return rules[name] ?? GAMES[rules.game][name];
}

export function isWon(state: State) {
  return SUITS.every((suit) => state.foundations[suit] === KING);
}

export function buildsOn(state: State, card: Card, base: Card) {
  if (rankOf(base) !== rankOf(card) + 1) return false;
  const build = ruleOf(state, "build");
  if (build === "color") return isRed(suitOf(card)) !== isRed(suitOf(base));
  return build === "rank" || suitOf(card) === suitOf(base);
}

export function fillsEmptyColumn(state: State, card: Card) {
  return ruleOf(state, "empty_column") === "any" || rankOf(card) === KING;
}

/** How many cards at the exposed end of a pile obey the build rule. */
export function runLength(state: State, cards: Card[]) {
  let head = Math.max(cards.length - 1, 0);
  while (head > 0 && buildsOn(state, cards[head], cards[head - 1])) head -= 1;
  return cards.length - head;
}

/** How many cards may move as one. */
export function longestRun(state: State, intoEmptyColumn: boolean) {
  const cells = state.cells.filter((card) => !card).length;
  const columns = state.columns.filter((cards) => !cards.length).length - Number(intoEmptyColumn);
  const limit = state.rules.run_limit;
  if (limit === "single") return 1;
  if (limit === "unlimited") return KING;
  if (limit === "linear") return (cells + 1) * (columns + 1);
  if (limit === "stepwise" && ruleOf(state, "empty_column") === "king") return cells + 1;
  return (cells + 1) * 2 ** columns;
}

/** A move that is known to be legal, as the service writes it. */
export function newMove(state: State, { from, cards }: Run, to: Pile): Move {
  const intoEmptyColumn = to.pile === "column" && cardsIn(state, to).length === 0;
  const count = intoEmptyColumn && cards.length > 1 ? `v${cards.length.toString(16)}` : "";
  const source = from.pile === "foundation" ? `h${from.suit}` : nameOf(from);
  const reorders =
    from.pile === to.pile &&
    (from.pile === "cell" || (intoEmptyColumn && cards.length === cardsIn(state, from).length));
  const notation = source + nameOf(to) + count;
  return { notation, from, to, cards, ...(reorders && { reorders }) };
}

function nameOf(pile: Pile) {
  if (pile.pile === "foundation") return "h";
  return (pile.pile === "cell" ? CELL_NAMES : COLUMN_NAMES)[pile.index];
}

/** The state after a move that is known to be legal. */
export function makeMove(before: State, { from, to, cards }: Move): State {
  const columns = before.columns.map((column) => [...column]);
  const cells = [...before.cells];
  const foundations = { ...before.foundations };
  if (from.pile === "foundation") foundations[from.suit] -= 1;
  else if (from.pile === "cell") cells[from.index] = null;
  else columns[from.index].length -= cards.length;
  if (to.pile === "foundation") foundations[to.suit] += 1;
  else if (to.pile === "cell") cells[to.index] = cards[0];
  else columns[to.index].push(...cards);
  return { rules: before.rules, columns, cells, foundations };
}

export function positionOf(state: State): Position {
  if (isWon(state)) return { state, moves: [], status: "won", can_finish: false };
  const moves = legalMoves(state);
  const status = onlyCircles(state, moves) ? "stuck" : "playing";
  return { state, moves, status, can_finish: canFinish(state) };
}

/**
 * Whether few positions can be reached, none is won, and every move among them can be undone.
 * @param firstMoves Its legal moves.
 */
function onlyCircles(start: State, firstMoves: Move[]) {
  const seen = new Set([layoutOf(start)]);
  const reached = [{ state: start, moves: firstMoves }];
  for (const { state, moves } of reached) {
    if (isWon(state) || !moves.every((move) => canBeUndone(state, move))) return false;
    for (const after of moves.map((move) => makeMove(state, move))) {
      if (seen.has(layoutOf(after))) continue;
      if (seen.add(layoutOf(after)).size > LARGEST_CIRCLE) return false;
      reached.push({ state: after, moves: legalMoves(after) });
    }
  }
  return true;
}

/** The same text whatever the order of a state's columns and cells. */
function layoutOf({ columns, cells }: State) {
  return JSON.stringify([columns.map(String).sort(), [...cells].sort()]);
}

/** Whether the cards may go straight back. The limit on runs is the same in both directions. */
function canBeUndone(state: State, { from, to, cards }: Move) {
  if (to.pile === "foundation" && !state.rules.take_back) return false;
  if (from.pile !== "column") return true;
  const beneath = cardsIn(state, from).at(-cards.length - 1);
  return beneath ? buildsOn(state, cards[0], beneath) : fillsEmptyColumn(state, cards[0]);
}

/**
 * The order is home, builds (same suit first), empty column, cell, take-backs, and last the moves
 * that only reorder. So the first move listed for a card is the usual target of a tap.
 */
function legalMoves(state: State) {
  const foundations = state.rules.take_back ? SUITS.map((suit) => homeOf(`A${suit}`)) : [];
  const moves = [
    ...movesHome(state),
    ...movesInPlay(state, pilesInPlay(state)),
    ...movesInPlay(state, foundations),
  ];
  return [...moves.filter((move) => !move.reorders), ...moves.filter((move) => move.reorders)];
}

/** @returns The columns, then the cells. */
function pilesInPlay({ columns, cells }: State): Pile[] {
  return [
    ...columns.map((_, index) => ({ pile: "column" as const, index })),
    ...cells.map((_, index) => ({ pile: "cell" as const, index })),
  ];
}

function movesHome(state: State) {
  return pilesInPlay(state).flatMap((from) => {
    const card = cardsIn(state, from).at(-1);
    if (!card || state.foundations[suitOf(card)] !== rankOf(card) - 1) return [];
    return [newMove(state, { from, cards: [card] }, homeOf(card))];
  });
}

/** The moves from these piles to columns and cells. */
function movesInPlay(state: State, sources: Pile[]) {
  const limit = longestRun(state, false);
  const limitIntoEmpty = longestRun(state, true);
  const targets = pilesInPlay(state);
  const [inSuit, otherBuilds, toEmptyColumns, toCells]: Move[][] = [[], [], [], []];
  for (const from of sources) {
    const pile = cardsIn(state, from);
    for (let size = 1; size <= Math.min(limit, runLength(state, pile)); size += 1) {
      const head = pile[pile.length - size];
      for (const to of targets) {
        const base = cardsIn(state, to).at(-1);
        const move = () => newMove(state, { from, cards: pile.slice(-size) }, to);
        if (to.pile === "cell") {
          if (!base && size === 1) toCells.push(move());
        } else if (!base) {
          if (size <= limitIntoEmpty && fillsEmptyColumn(state, head)) toEmptyColumns.push(move());
        } else if (buildsOn(state, head, base)) {
          (suitOf(base) === suitOf(head) ? inSuit : otherBuilds).push(move());
        }
      }
    }
  }
  return [...inSuit, ...otherBuilds, ...toEmptyColumns, ...toCells];
}

/** Whether moves to the foundations alone would win a game that is not yet won. */
function canFinish(state: State) {
  for (let move; (move = movesHome(state)[0]);) state = makeMove(state, move);
  return isWon(state);
}

/** The lowest card that can go home safely, or at all once the game can be finished. */
export function nextAutoplay(state: State): Move | undefined {
  const place = (move: Move) => DECK.indexOf(move.cards[0]);
  const ready = movesHome(state).sort((one, other) => place(one) - place(other));
  const safe = ready.find((move) => isSafe(state, move.cards[0]));
  return safe ?? (canFinish(state) ? ready[0] : undefined);
}

/** The card that Microsoft FreeCell would send home. Under other rules that may not be safe. */
export function nextMicrosoftAutoplay(state: State) {
  return movesHome(state).find(
    ({ cards: [card] }) =>
      rankOf(card) <= 2 || lowestHome(state, !isRed(suitOf(card))) >= rankOf(card) - 1,
  );
}

/** The height of the lower foundation of a color. */
function lowestHome({ foundations }: State, red: boolean) {
  return Math.min(...SUITS.filter((suit) => isRed(suit) === red).map((suit) => foundations[suit]));
}

/**
 * The only use of keeping a card in play is to build on it. That use ends once every card that
 * could be stacked on it could go home instead. docs/solver.md has the proof.
 *
 * @param card The next of its suit to go home.
 */
function isSafe(state: State, card: Card) {
  const build = ruleOf(state, "build");
  if (build === "suit") return true;
  const rank = rankOf(card);
  const sameColor = lowestHome(state, isRed(suitOf(card)));
  const otherColor = lowestHome(state, !isRed(suitOf(card)));
  if (build === "rank") return Math.min(sameColor, otherColor) >= rank - 2;
  if (otherColor >= rank - 2 && sameColor >= rank - 3) return true;
  return !state.rules.take_back && otherColor >= rank - 1;
}
