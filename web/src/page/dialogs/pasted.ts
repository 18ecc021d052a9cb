// Telling what pasted text is: a link, a share code, a deal number, a board or a record of moves.
// This only sorts the text. The service reads its cards and moves.

import type { Rules } from "../../client/types.js";
import type { Choice } from "../types.js";
import { choiceAt, RULE_NAMES, ruleValue } from "../addresses.js";

export interface Pasted {
  kind: "link" | "code" | "number" | "board" | "record" | "unknown";
  /** The start, as far as the text names it. It may be empty. */
  choice: Choice;
  /** With the kind "record": the text to read the moves from. */
  record?: string;
  /** Those that its title names. */
  rules?: Partial<Rules>;
}

// A mail program breaks a line that is longer than about this.
const WRAPPED_LENGTH = 60;
const CODE = /^[1-9][KFBSA][LDSOU][01]\d[0-9a-z]{5,}/i;
const MOVE = /^(10|[0-9a-gk]|h[cdhs])(->|-)?(10|[0-9a-hkr])(v[0-9a-f]+)?$/i;
const CARD = /^((10|[1-9atjqk])[cdhs♣♦♥♠♧♢♡♤]|[cdhs♣♦♥♠](10|[2-9atjqk])|[\u{1f0a1}-\u{1f0de}]+)$/iu;
// Comments may hold anything, and a board's foundations, such as "C-K", look like moves.
const NOT_EVIDENCE = /#.*|\b(found\w*|decks?):.*/gi;
// "Freecell:" labels a board's cells, and FreeCell Pro and Freecell Solver play several games.
const GAME =
  /\b(kingcell|freecell(?!:| pro| solver)|baker['’]?s game|seahaven(?: towers)?|bath)\b/i;
const NUMBER = String.raw`(?:ms)?\d+(?:[,.]\d{3})*`;
// "Game 10,913", "FreeCell #617" or "#617". With fewer digits, a bare "#" may number a move.
const BEFORE_DEAL = String.raw`(?:\b(?:game|deal)|${GAME.source})[^\w\n]{0,3}|#(?=\d[\d,.]{2})`;
const TITLE = new RegExp(String.raw`(?:${BEFORE_DEAL})(?<deal>${NUMBER})\b`, "i");
const NUMBER_ALONE = new RegExp(String.raw`^([a-z'’ ]*)#?\s*(${NUMBER}(?: \d{3})*)[.:]?$`, "i");
const SOLVERS_MOVE = /\bMove (a card|\d+ cards?) from /i;
// As `kingcell solve` prints it, under the board: "  1. 86    7D from column 8 to column 6".
const FIRST_PRINTED_MOVE = /^1\. \w+ +(?:\w\w )+from /;

export function sortPasted(text: string): Pasted {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/^[>\s]+/, "").trimEnd());
  const whole = lines.join("\n").trim();
  const link = findLink(lines);
  const printed = link ? -1 : lines.findIndex((line) => FIRST_PRINTED_MOVE.test(line));
  if (printed >= 0) {
    const board = lines.slice(0, printed).join("\n").trim() || undefined;
    return { kind: "record", choice: { board }, record: text, rules: rulesIn(lines) };
  }
  // Around a link is often a mail, whose dates and times look like moves.
  const rest = link ? link.rest.filter((line) => !isProse(line)).join("\n") : text;
  const words = wordsOf(rest);
  const [moves, cards] = [MOVE, CARD].map((form) => words.filter((word) => form.test(word)).length);
  const isSolversOutput = SOLVERS_MOVE.test(rest);

  // A word such as "2c" counts as both a move and a card, so the other words decide, or else
  // the colon that begins a column.
  const isBoard = !isSolversOutput && (cards > moves || (cards === moves && /^:/m.test(rest)));
  if (link && (link.choice.record || !(moves > 0 || isSolversOutput) || isBoard)) {
    return { kind: "link", choice: link.choice };
  }
  if (link) return { kind: "record", choice: link.choice, record: link.rest.join("\n") };
  const titles = lines.filter((line) => !SOLVERS_MOVE.test(line));
  const rules = rulesIn(titles);
  const [, title, number] = NUMBER_ALONE.exec(whole) ?? [];
  if (number && (!title.trim() || TITLE.test(whole))) {
    return { kind: "number", choice: { deal: number }, rules };
  }
  if (CODE.test(whole)) return { kind: "code", choice: { code: whole } };
  if (isBoard || /tableau piles/.test(text))
    return { kind: "board", choice: { board: text }, rules };
  if (moves === 0 && !isSolversOutput) return { kind: "unknown", choice: {} };
  const deal = TITLE.exec(titles.join("\n"))?.groups?.deal;
  return { kind: "record", choice: { deal }, record: text, rules };
}

function wordsOf(text: string) {
  return text.replace(NOT_EVIDENCE, "").match(/[^\s,;:|"`[\]\p{Variation_Selector}]+/gu) ?? [];
}

function isProse(line: string) {
  const words = wordsOf(line).filter((word) => !/^\d+[.)]$/.test(word));
  return (
    !SOLVERS_MOVE.test(line) && words.filter((word) => MOVE.test(word)).length < words.length / 2
  );
}

/** The game in a title, with any rules as the command prints them: "FreeCell (cells: 2, …)". */
function rulesIn(lines: string[]): Partial<Rules> | undefined {
  const title = lines.find((line) => GAME.test(line)) ?? "";
  const game = GAME.exec(title)?.[0].replace(/seahaven$/i, "$& towers");
  if (!game) return undefined;
  const listed = title.matchAll(/[(,] ?([a-z -]+): (\w+)/g);
  const texts = Object.fromEntries(
    [...listed].map(([, name, text]) => [name.replace(/\W/, "_"), text]),
  );
  Object.assign(texts, { game, free_cells: texts.cells, take_back: texts.take_back === "yes" });
  const named = RULE_NAMES.filter((name) => texts[name]);
  return Object.fromEntries(named.map((name) => [name, ruleValue(name, texts[name])]));
}

/** @param board Its text. */
export function namesItsRules(board: string) {
  return /\brules\s*:[\s,;"`]*\w+=/i.test(board);
}

/**
 * The first link to a game, even if a mail has put it in brackets or broken it over several lines.
 * @returns `rest` has the link's own lines blank.
 */
function findLink(lines: string[]): { choice: Choice; rest: string[] } | undefined {
  for (const [first, line] of lines.entries()) {
    const found = /\?\w+=[^\s<>"]*|\/v1\/positions\/\w+/.exec(line)?.[0];
    if (!found) continue;
    const more = line.endsWith(found) ? wrappedParts(lines, first, found.includes("#")) : [];
    const link = [found, ...more]
      .join("")
      .replaceAll("&amp;", "&")
      .replace(/[>)\].,;!]{1,3}$/, "");
    const choice = choiceAt(link.replace("/v1/positions/", "?code="));
    if (!choice) continue;
    return { choice, rest: [...lines].fill("", first, first + more.length + 1) };
  }
  return undefined;
}

/**
 * The lines after this one that hold the rest of its link.
 * @param hasRecord If so, the link's last part may look like a move.
 */
function wrappedParts(lines: string[], first: number, hasRecord: boolean) {
  let last = first;
  for (; lines[last].length >= WRAPPED_LENGTH; last += 1) {
    const next = lines[last + 1] ?? "";
    if (!/^[\w+&=%#-]+>?$/.test(next) || (MOVE.test(next) && !hasRecord)) break;
  }
  return lines.slice(first + 1, last + 1);
}
