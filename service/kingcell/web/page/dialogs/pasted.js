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

/**
 * @param {string} text
 * @returns {Pasted}
 */
export function sortPasted(text) {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/^[>\s]+/, "").trimEnd());
  const whole = lines.join("\n").trim();
  const link = findLink(lines);
  const rest = link ? link.rest.join("\n") : text;
  const words = rest.replace(/#.*/g, "").split(/[\s,;:|"`[\]\p{Variation_Selector}]/u);
  const [moves, cards] = [MOVE, CARD].map((form) => words.filter((word) => form.test(word)).length);
  const isSolversOutput = /^\W*Move .* from /im.test(rest);

  // Words such as "2c" are both a move and a card, but only a board has as many cards as moves.
  const isBoard = !isSolversOutput && cards > moves && moves + cards > 2;
  if (link && (link.choice.record || !(moves > 0 || isSolversOutput) || isBoard)) {
    return { kind: "link", choice: link.choice };
  }
  if (link) return { kind: "record", choice: link.choice, record: rest };
  if (/^#?\s*(ms)?\d+([,. ]\d{3})*$/i.test(whole))
    return { kind: "number", choice: { deal: whole } };
  if (CODE.test(whole)) return { kind: "code", choice: { code: whole } };
  if (isBoard || /tableau piles/.test(text)) return { kind: "board", choice: { board: text } };
  if (moves === 0 && !isSolversOutput) return { kind: "unknown", choice: {} };
  const deal = /^\W*(?:(?:game|deal)\W{0,3}|#(?=\d{3}))(\d+)\b/im.exec(whole)?.[1];
  return { kind: "record", choice: { deal }, record: text };
}

/** @param {string} board Its text. */
export function namesItsRules(board) {
  return /^[#\s,;"`]*rules\s*:[\s,;"`]*\w+=/im.test(board);
}

/**
 * The first link to a game, even if a mail has put it in brackets or broken it over several lines.
 *
 * @param {string[]} lines
 * @returns {{choice: Choice, rest: string[]} | undefined} `rest` has the link's own lines blank.
 */
function findLink(lines) {
  for (const [first, line] of lines.entries()) {
    let link = /\?[^\s<>"]*=[^\s<>"]*|\/v1\/positions\/\w+/.exec(line)?.[0];
    if (!link) continue;
    let last = first;
    while (link && continuesLink(link, lines[last], lines[last + 1])) link += lines[(last += 1)];
    const plain = link.replaceAll("&amp;", "&").replace(/[>)\].,;!]+$/, "");
    const choice = choiceAt(plain.replace("/v1/positions/", "?code="));
    const rest = lines.map((each, index) => (index < first || index > last ? each : ""));
    if (choice) return { choice, rest };
  }
  return undefined;
}

/**
 * @param {string} link As much of it as has been found.
 * @param {string} line The line on which that ends.
 * @param {string} next
 */
function continuesLink(link, line, next = "") {
  const isCut = line.length >= WRAPPED_LENGTH && line.endsWith(link.slice(-10));
  const isMoreOfIt = /^[\w+&=%#-]+>?$/.test(next) && (link.includes("#") || !MOVE.test(next));
  return isCut && isMoreOfIt;
}
