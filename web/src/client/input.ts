// Reading states and moves from a caller. What the service accepts is accepted here, and what it
// refuses throws `invalid_request`, with the same pointer and code. A null field counts as absent.

import type { Autoplay, Card, Defect, MoveRequest, Pile, Rules, State, Suit } from "./types.js";
import { CELL_NAMES, COLUMN_NAMES, DECK, KING, SUITS, rankOf, suitOf } from "./cards.js";
import { invalidRequest } from "./error.js";
import { allRules, GAMES } from "./rules.js";

const range = (least: number, most: number): number[] =>
  Array.from({ length: most - least + 1 }, (_, at) => least + at);

/** The values that each rule can take. */
export const RULE_VALUES: Record<keyof Rules, (string | number | boolean)[]> = {
  game: Object.keys(GAMES),
  run_limit: ["linear", "doubling", "stepwise", "single", "unlimited"],
  take_back: [false, true],
  free_cells: range(0, 8),
  build: ["rank", "color", "suit"],
  empty_column: ["any", "king"],
  column_count: range(4, 10),
};

const PILE_KINDS: Pile["pile"][] = ["column", "cell", "foundation"];
const HEIGHTS = range(0, KING);
const LONGEST_WORD = 100; // of a card or a move, with the spaces around it
const LAST_INDEX = 2 ** 31 - 1;
const NOTATION = /^(10|[0-9a-gk]|h[cdhs])(10|[0-9a-gk]|h)(?:v([1-9a-f][0-9a-f]?))?$/;
const FIELDS_FOR_THE_SERVICE = ["deal", "board", "code", "rules", "numbering"];
const MOVE_FIELDS = [
  ...["from", "to", "cards", "card"],
  // These are ignored, so that the service's own moves can be sent back.
  ...["notation", "reorders", "auto", "index", "verdict", "moves_to_win", "lower_bound", "optimal"],
];

/** Unicode's playing cards have a row of 16 for each suit, with a Knight between Jack and Queen. */
const PLAYING_CARDS = new Map(
  DECK.map((card) => {
    const place = rankOf(card) + Number(rankOf(card) > 11);
    return [String.fromCodePoint(0x1f0a0 + 16 * "SHDC".indexOf(card[1]) + place), card];
  }),
);

/** Check that a body has only a state and these other fields, and read its state. */
export function readBody(body: unknown, others: string[]) {
  const fields = readObject(body, "", ["state", ...others, ...FIELDS_FOR_THE_SERVICE]);
  const misplaced = FIELDS_FOR_THE_SERVICE.find((name) => name in fields);
  if (misplaced) {
    const message = `Only the service reads ${misplaced}. Give a state, as Client's deal() answers.`;
    throw defect(`/${misplaced}`, "unknown_field", message);
  }
  const { state } = fields;
  if (!isGiven(state)) throw defect("", "missing_field", "state is required.");
  return readState(state);
}

/** @returns A copy, in the form that the service writes. */
export function readState(value: unknown): State {
  const state = readObject(value, "/state", ["rules", "columns", "cells", "foundations"]);
  const rules = readRules(state.rules ?? {});
  const columns = readList(required(state.columns, "/state/columns"), "/state/columns").map(
    (column, index) => readList(column, `/state/columns/${index}`),
  );
  const cells = readList(state.cells ?? [], "/state/cells");
  const home = readObject(state.foundations ?? {}, "/state/foundations", SUITS);
  const [C, D, H, S] = SUITS.map((suit) =>
    readChoice(home[suit] ?? 0, `/state/foundations/${suit}`, HEIGHTS),
  );
  const { column_count, free_cells } = allRules(rules);
  if (columns.length !== column_count) {
    const message = `These rules have ${column_count} columns, not ${columns.length}.`;
    throw defect("/state/columns", "wrong_column_count", message);
  }
  if (cells.length > free_cells) {
    const message = `free_cells is ${free_cells}, but the list of cells has ${cells.length}.`;
    throw defect("/state/cells", "too_many_cells", message);
  }
  return withWholeDeck({
    rules,
    columns: columns.map((column, index) => readCards(column, `/state/columns/${index}`)),
    cells: Array.from({ length: free_cells }, (_, index) =>
      isGiven(cells[index]) ? readCard(cells[index], `/state/cells/${index}`) : null,
    ),
    foundations: { C, D, H, S },
  });
}

/** @returns With a house rule only if it differs from the game's own. */
function readRules(value: unknown): Rules {
  const chosen = readObject(value, "/state/rules", Object.keys(RULE_VALUES));
  for (const [name, values] of Object.entries(RULE_VALUES)) {
    if (name in chosen) chosen[name] = readChoice(chosen[name], `/state/rules/${name}`, values);
  }
  const { game, run_limit, take_back, free_cells, build, empty_column, column_count } =
    allRules(chosen);
  const own = GAMES[game];
  return {
    ...{ game, run_limit, take_back, free_cells },
    ...(build !== own.build && { build }),
    ...(empty_column !== own.empty_column && { empty_column }),
    ...(column_count !== own.column_count && { column_count }),
  };
}

/** The state, if it holds each of the 52 cards once. */
function withWholeDeck(state: State) {
  const home = DECK.filter((card) => rankOf(card) <= state.foundations[suitOf(card)]);
  const places = new Map(home.map((card) => [card, "on its foundation"]));
  const defects: Defect[] = [];
  const note = (card: Card, pointer: string, place: string) => {
    const message = `${card} is also ${places.get(card)}.`;
    if (places.has(card)) defects.push({ pointer, code: "duplicate_card", message });
    else places.set(card, place);
  };
  for (const [index, column] of state.columns.entries()) {
    for (const [depth, card] of column.entries()) {
      note(card, `/state/columns/${index}/${depth}`, `in column ${index + 1}`);
    }
  }
  for (const [index, card] of state.cells.entries()) {
    if (card) note(card, `/state/cells/${index}`, "in a cell");
  }
  for (const card of DECK.filter((each) => !places.has(each))) {
    defects.push({ pointer: "/state", code: "missing_card", message: `${card} is missing.` });
  }
  if (defects.length > 0) throw invalidRequest(...defects);
  return state;
}

export function readMoves(value: unknown) {
  const moves = readList(required(value, "/moves"), "/moves", Infinity);
  return moves.map((move, index) => readMove(move ?? false, `/moves/${index}`));
}

export function readAutoplay(value: unknown): Autoplay {
  return readChoice(value ?? "none", "/autoplay", ["none", "safe", "microsoft"]);
}

/** @param at Its JSON pointer, as in every function here. */
export function readMove(value: unknown, at: string): MoveRequest {
  if (typeof value === "string") return readNotation(value, at);
  if (!isObject(required(value, at))) {
    throw defect(at, "invalid_type", 'A move is notation, such as "3a", or an object.');
  }
  const { from, to, cards, card } = readObject(value, at, MOVE_FIELDS);
  if (![from, cards, card].some(isGiven)) {
    throw defect(at, "missing_field", "A move needs at least one of from, cards and card.");
  }
  if (isGiven(cards) && readList(cards, `${at}/cards`).length === 0) {
    throw defect(`${at}/cards`, "invalid_value", "cards must name at least one card.");
  }
  const source = isGiven(from) ? readPile(from, `${at}/from`, true).named : undefined;
  const { kind, named } = readPile(required(to, `${at}/to`), `${at}/to`, false);
  return {
    source,
    target: named,
    targetKind: kind,
    cards: Array.isArray(cards) ? readCards(cards, `${at}/cards`) : undefined,
    card: isGiven(card) ? readCard(card, `${at}/card`) : undefined,
  };
}

function readNotation(text: string, at: string): MoveRequest {
  const match = text.length <= LONGEST_WORD && NOTATION.exec(text.trim().toLowerCase());
  if (!match) {
    const advice =
      "Write the source, then the destination: 1 to 9 and 0 for columns, a to g and k for " +
      "cells, h for home, as in 3a, 35v4 or hS3.";
    throw defect(at, "invalid_notation", `${quoted(text)} is not a move. ${advice}`);
  }
  const [, from, to, digits] = match;
  const target = to === "h" ? undefined : namedPile(to);
  const count = digits ? parseInt(digits, 16) : undefined;
  return { source: namedPile(from), target, targetKind: target?.pile ?? "foundation", count };
}

function namedPile(name: string): Pile {
  if (name[0] === "h") return { pile: "foundation", suit: name[1].toUpperCase() as Suit };
  if (CELL_NAMES.includes(name)) return { pile: "cell", index: CELL_NAMES.indexOf(name) };
  // Freecell Solver writes the tenth column as "10".
  return { pile: "column", index: COLUMN_NAMES.indexOf(name === "10" ? "0" : name) };
}

/**
 * @param isSource Then it needs its index or suit, as a column always does.
 * @returns `named` if it says which pile of that kind.
 */
function readPile(value: unknown, at: string, isSource: boolean) {
  const fields = readObject(value, at, ["pile", "index", "suit"]);
  const { index = 0 } = fields as { index?: number };
  const pile = readChoice(required(fields.pile, `${at}/pile`), `${at}/pile`, PILE_KINDS);
  const suit = readChoice(fields.suit ?? "C", `${at}/suit`, SUITS);
  if (!Number.isInteger(index) || index < 0 || index > LAST_INDEX) {
    const message = `index must be a whole number from 0 to ${LAST_INDEX}.`;
    throw defect(`${at}/index`, "invalid_value", message);
  }
  const [which, stray] = pile === "foundation" ? ["suit", "index"] : ["index", "suit"];
  if (stray in fields)
    throw defect(`${at}/${stray}`, "unknown_field", `A ${pile} has no ${stray}.`);
  if (isSource || pile === "column") required(fields[which], `${at}/${which}`);
  if (!(which in fields)) return { kind: pile };
  return { kind: pile, named: pile === "foundation" ? { pile, suit } : { pile, index } };
}

function readCards(values: unknown[], at: string) {
  return Array.from(values, (value, index) => readCard(value, `${at}/${index}`));
}

/** Read a card as people type it: "TH", "10h", " 10♥ " or "🂺". */
function readCard(value: unknown, at: string): Card {
  if (typeof value === "string" && value.length <= LONGEST_WORD) {
    const text = value
      .replace(/[♣♦♥♠♧♢♡♤]/g, (sign) => SUITS["♣♦♥♠♧♢♡♤".indexOf(sign) % 4])
      .replace(/\ufe0e|\ufe0f/g, "") // these choose between a sign's emoji form and its text form
      .trim()
      .toUpperCase()
      .replace("10", "T");
    const card = PLAYING_CARDS.get(text) ?? text;
    if (DECK.includes(card)) return card;
  }
  const advice = "Write the rank, then the suit, as in TH or 10H.";
  throw defect(at, "invalid_card", `${quoted(value)} is not a card. ${advice}`);
}

/** @returns Its fields that are not null. */
function readObject(value: unknown, at: string, fields: string[]) {
  if (!isObject(value)) throw defect(at, "invalid_type", `${nameAt(at)} must be an object.`);
  const stranger = Object.keys(value).find(
    (key) => value[key] !== undefined && !fields.includes(key),
  );
  if (stranger === undefined) return given(value);
  const usable = at ? fields : fields.filter((name) => !FIELDS_FOR_THE_SERVICE.includes(name));
  const message = `${quoted(stranger)} is not a field here. Use ${usable.join(", ")}.`;
  const step = stranger.replaceAll("~", "~0").replaceAll("/", "~1");
  throw defect(`${at}/${step}`, "unknown_field", message);
}

function readList(value: unknown, at: string, most = DECK.length): unknown[] {
  if (!Array.isArray(value)) throw defect(at, "invalid_type", `${nameAt(at)} must be a list.`);
  if (value.length <= most) return Array.from(value);
  const message = `${nameAt(at)} must be a list of at most ${most}, not ${value.length}.`;
  throw defect(at, "too_long", message);
}

function readChoice<T>(value: unknown, at: string, choices: T[]): T {
  const choice = choices.find((each) => spelling(each) === spelling(value));
  if (choice !== undefined) return choice;
  const message = `${nameAt(at)} can't be ${quoted(value)}. Choose from ${choices.join(", ")}.`;
  throw defect(at, "invalid_value", message);
}

/** "FreeCell" spells freecell, and "Baker's Game" spells bakers_game. */
export function spelling(value: unknown) {
  if (typeof value !== "string" || value.length > LONGEST_WORD) return value;
  return value
    .trim()
    .toLowerCase()
    .replace(/[-_ '’]/g, "");
}

function required(value: unknown, at: string) {
  if (isGiven(value)) return value;
  throw defect(at, "missing_field", `${nameAt(at)} is required.`);
}

function isGiven(value: unknown) {
  return value !== undefined && value !== null;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy without its null and undefined fields. */
export function given<T extends object>(object: T) {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => isGiven(value))) as T;
}

/** "/state/columns/2" is named "state.columns.2". */
function nameAt(at: string) {
  return at.slice(1).replaceAll("/", ".") || "The body";
}

/** A caller's value, to be shown briefly in a message. */
function quoted(value: unknown) {
  if (typeof value === "string") return JSON.stringify(value.replace(/(?<=^.{24}).+/su, "…"));
  return typeof value === "object" && value !== null ? "an object or list" : String(value);
}

const defect = (pointer: string, code: string, message: string): Error =>
  invalidRequest({ pointer, code, message });
