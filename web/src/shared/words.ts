// Phrases for the game's things, and putting phrases into a language. Every word that the board
// shows or speaks comes through here.

import type { Card, Move, Params, Wording } from "../client/types.js";
import type { Place } from "../board/play/types.js";
import type { KingCellError } from "../client/index.js";
import SERVICE_WORDS from "../../../service/kingcell/game/languages/*.json";
import BOARD_WORDS from "../board/words/*.json";
import { CELL_NAMES, printed, RANKS } from "../client/cards.js";

export type Catalog = Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;

/** A list is of alternatives: "a, b, or c". */
export type Param = string | number | Phrase | Phrase[];

/** Words in no language yet. */
export interface Phrase {
  key: string;
  params: Record<string, Param>;
}

export type ReasonKind = "refusal" | "hint" | "nudge" | "cost" | "lesson";
export interface Reason {
  code: string;
  message?: string;
  params?: Params;
}

/** By language. A host may replace any key, so keys are public. */
const catalogs = new Map<string, Catalog>(
  Object.entries(BOARD_WORDS).map(([name, words]) => [name, { ...SERVICE_WORDS[name], ...words }]),
);
export const ENGLISH = catalogs.get("en") ?? {};

/** The catalog's entry for an error's code. */
const ERRORS_BY_CODE: Record<string, string> = {
  unreachable: "error.unreachable",
  busy: "error.busy",
  invalid_saved_game: "error.saved_game",
  illegal_move: "error.moves",
  not_found: "error.not_found",
  no_such_deal: "error.no_such_deal",
  unauthorized: "error.private",
  not_saved: "error.not_saved",
};

/** The catalog's entry for the field of a request that is wrong. */
const ERRORS_BY_FIELD: Record<string, string> = {
  deal: "error.deal",
  number: "error.deal",
  numbering: "error.deal",
  date: "error.date",
  code: "error.code",
  board: "error.board",
  state: "error.saved_game",
  moves: "error.moves",
};

/**
 * @param key Of a catalog's entry.
 * @param params What fills its {blanks}. `count` picks the plural form.
 */
export function phrase(key: string, params: Record<string, Param> = {}): Phrase {
  return { key, params };
}

export function cardName([rank, suit]: Card) {
  return phrase("card", { rank: phrase(`rank.${rank}`), suit: phrase(`suit.${suit}`) });
}

export function pileName({ pile, index = 0, suit }: Place) {
  if (pile === "column") return phrase("pile.column", { number: index + 1 });
  if (pile === "cell") return phrase("pile.cell", { letter: CELL_NAMES[index] });
  return suit ? phrase("pile.foundation", { suit: phrase(`suit.${suit}`) }) : phrase("pile.home");
}

export function destination(pile: Place) {
  return pile.pile === "foundation" ? phrase("pile.own_foundation") : pileName(pile);
}

export function moveName({ cards, to }: Move) {
  const params = { card: printed(cards[0]), count: cards.length - 1, target: destination(to) };
  return phrase(cards.length > 1 ? "move.run" : "move.card", params);
}

/** False for a reason newer than the catalog. */
export function hasEntry(kind: ReasonKind, reason: Reason): boolean {
  const action = reason.params?.action;
  return keyOf(kind, reason) in ENGLISH && (!action || `action.${action}` in ENGLISH);
}

/** @returns The service's own words, if the catalog has none. */
export function reasonPhrase(kind: ReasonKind, reason: Reason): Phrase | string {
  if (!hasEntry(kind, reason)) return reason.message ?? "";
  const { action, ...params } = reason.params ?? {};
  const worded = Object.fromEntries(
    Object.entries(params).map(([name, value]) => [name, WORDING[name]?.(value) ?? String(value)]),
  );
  if (action) worded.action = phrase(`action.${action}`, { ...worded });
  return phrase(keyOf(kind, reason), worded);
}

const keyOf = (kind: string, { code, params }: Reason): string =>
  [kind, code, params?.variant].filter(Boolean).join(".");

const WORDING: Wording<Param> = {
  card: printed,
  base: printed,
  blocker: printed,
  wanted: printed,
  other: printed,
  cards: (cards) => cards.map(printed).join(" "),
  source: pileName,
  target: pileName,
  pile: pileName,
  rank: (rank) => phrase(`a_rank.${RANKS[rank - 1]}`),
  suit: (suit) => phrase(`suit.${suit}`),
  color: (color) => phrase(`color.${color}`),
};

export function errorPhrase({ code, errors, retryable }: KingCellError) {
  const field = errors[0]?.pointer.split("/")[1];
  const other = retryable ? "error.server" : "error.settings";
  return phrase(ERRORS_BY_CODE[code] ?? ERRORS_BY_FIELD[field] ?? other);
}

export class Words {
  readonly language: string;
  readonly direction: "ltr" | "rtl";
  #catalogs;
  #plurals;
  #either;

  /**
   * @param tag A language. English stands in for one that has no catalog.
   * @param replaced Entries that take the place of the catalog's, or add to them.
   */
  constructor(tag?: string, replaced: Catalog = {}) {
    const locale = localeOf(tag);
    const catalog = catalogs.get(locale.language);
    this.language = catalog || Object.keys(replaced).length > 0 ? String(locale) : "en";
    const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
    this.direction = rightToLeft.test(JSON.stringify(replaced)) ? "rtl" : "ltr";
    this.#catalogs = [replaced, catalog ?? {}, ENGLISH];
    this.#plurals = new Intl.PluralRules(this.language);
    this.#either = new Intl.ListFormat(this.language, { type: "disjunction" });
  }

  text(value: Param): string {
    if (typeof value !== "object") return String(value);
    if (Array.isArray(value)) return this.#either.format(new Set(value.map((v) => this.text(v))));
    const { key, params } = value;
    const form = this.#plurals.select(Number(params.count));
    const [template] = this.#catalogs
      .map(({ [key]: entry }) =>
        typeof entry === "string" ? entry : (entry?.[form] ?? entry?.other),
      )
      .filter((text) => typeof text === "string");
    return template.replace(/\{(\w+)\}/g, (blank, name) =>
      Object.hasOwn(params, name) ? this.text(params[name]) : blank,
    );
  }
}

/** @param tag As a page wrote it, so perhaps "es_MX", or no language at all. */
function localeOf(tag = "en") {
  try {
    return new Intl.Locale(tag.trim().replaceAll("_", "-"));
  } catch {
    return new Intl.Locale("en");
  }
}
