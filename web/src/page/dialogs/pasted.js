// Telling what pasted text is: a link, a share code, a deal number, a board or a record of moves.
// This only sorts the text. The service reads its cards and moves.

/** @import {Choice} from "../types.js" */
import { choiceAt } from "../addresses.js";

/**
 * @typedef {object} Pasted
 * @property {"link" | "code" | "number" | "board" | "record" | "unknown"} kind
 * @property {Choice} choice The start, as far as the text names it. It may be empty.
 * @property {string} [record] With the kind "record": the text to read the moves from.
 */

// A mail program breaks a line that is longer than about this.
const WRAPPED_LENGTH = 60;
const CODE = /^[1-9][KFBSA][LDSOU][01]\d[0-9a-z]{5,}/i;
const MOVE = /^(10|[0-9a-gk]|h[cdhs])(->|-)?(10|[0-9a-hkr])(v[0-9a-f]+)?$/i;
const CARD = /^((10|[1-9atjqk])[cdhs♣♦♥♠♧♢♡♤]|[cdhs♣♦♥♠](10|[2-9atjqk])|[\u{1f0a1}-\u{1f0de}]+)$/iu;
// Comments may hold anything, and a board's foundations, such as "C-K", look like moves.
const NOT_EVIDENCE = /#.*|\b(found\w*|decks?):.*/gi;

/**
 * @param {string} text
 * @returns {Pasted}
 */
export function sortPasted(text) {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/^[>\s]+/, "").trimEnd());
  const whole = lines.join("\n").trim();
  const link = findLink(lines);
  const rest = link ? link.rest.join("\n") : text;
  const words = rest.replace(NOT_EVIDENCE, "").split(/[\s,;:|"`[\]\p{Variation_Selector}]/u);
  const [moves, cards] = [MOVE, CARD].map((form) => words.filter((word) => form.test(word)).length);
  const isSolversOutput = /\bMove (a card|\d+ cards?) from /i.test(rest);

  // A word such as "2c" counts as both a move and a card, so the other words decide, or else
  // the colon that begins a column.
  const isBoard = !isSolversOutput && (cards > moves || (cards === moves && /^:/m.test(rest)));
  if (link && (link.choice.record || !(moves > 0 || isSolversOutput) || isBoard)) {
    return { kind: "link", choice: link.choice };
  }
  if (link) return { kind: "record", choice: link.choice, record: rest };
  if (/^#?\s*(ms)?\d+([,. ]\d{3})*$/i.test(whole))
    return { kind: "number", choice: { deal: whole } };
  if (CODE.test(whole)) return { kind: "code", choice: { code: whole } };
  if (isBoard || /tableau piles/.test(text)) return { kind: "board", choice: { board: text } };
  if (moves === 0 && !isSolversOutput) return { kind: "unknown", choice: {} };
  const deal = /(?:\b(?:game|deal)[^\w\n]{0,3}|^#(?=\d{3}))(\d+)\b/im.exec(whole)?.[1];
  return { kind: "record", choice: { deal }, record: text };
}

/** @param {string} board Its text. */
export function namesItsRules(board) {
  return /\brules\s*:[\s,;"`]*\w+=/i.test(board);
}

/**
 * The first link to a game, even if a mail has put it in brackets or broken it over several lines.
 *
 * @param {string[]} lines
 * @returns {{choice: Choice, rest: string[]} | undefined} `rest` has the link's own lines blank.
 */
function findLink(lines) {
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
 *
 * @param {string[]} lines
 * @param {number} first
 * @param {boolean} hasRecord If so, the link's last part may look like a move.
 */
function wrappedParts(lines, first, hasRecord) {
  let last = first;
  for (; lines[last].length >= WRAPPED_LENGTH; last += 1) {
    const next = lines[last + 1] ?? "";
    if (!/^[\w+&=%#-]+>?$/.test(next) || (MOVE.test(next) && !hasRecord)) break;
  }
  return lines.slice(first + 1, last + 1);
}
