// Failures, in a player's words. The service writes for programmers, and names its own fields.

import type { KingCellError } from "../client/index.js";
import type { Phrase } from "../shared/words.js";
import type { Choice } from "./types.js";
import { allRules, GAMES } from "../client/rules.js";
import { errorPhrase, phrase, reasonPhrase } from "../shared/words.js";
import { dailyOf, RULE_NAMES } from "./addresses.js";

/** The defects of a pasted board that the catalog has words for. */
const BOARD_DEFECTS = ["invalid_card", "duplicate_card", "missing_card", "too_many_cells"];

/**
 * @param choice What was asked for.
 * @param isLink Whether a link asked for it.
 */
export function explain(error: KingCellError, choice: Choice = {}, isLink = false): Phrase {
  if (error.code === "no_such_deal") {
    const level = choice.difficulty && phrase(`difficulty.${choice.difficulty}`);
    return level ? phrase("fault.rare_level", { level }) : phrase("fault.rare_win");
  }
  if (error.code === "unreachable") return phrase("fault.unreachable");
  if (error.retryable) return errorPhrase(error);
  if (lacksDailyCells(error, choice)) {
    return phrase("fault.daily_cells", { count: usualCells(choice) });
  }
  if (["invalid_saved_game", "saved_elsewhere", "too_large", "unauthorized"].includes(error.code)) {
    return phrase(`fault.${error.code}`);
  }
  const cause = causeOf(error, choice);
  return isLink ? phrase("fault.link", { cause }) : cause;
}

function causeOf(error: KingCellError, choice: Choice) {
  const { code, errors, index = 0, reason } = error;
  if (reason) {
    // The service names a record's move as it was written: "Move 6 (27, on line 2) fails…"
    const [, move, line] = /^Move \d+ \((.+?), on line (\d+)\)/.exec(error.message) ?? [];
    const params = { number: index + 1, move, line, reason: reasonPhrase("refusal", reason) };
    return phrase(move ? "fault.written_move" : "fault.move", params);
  }
  const field = fieldOf(error);
  if (choice.deal === "puzzle" && choice.code !== undefined) return phrase("fault.puzzle");
  if (code === "not_found") return phrase("error.deal");
  if (field === "number") return phrase("fault.number");
  if (field === "dialect" || field === "record") return phrase(`fault.${field}`);
  if (field === "board") {
    const defect = BOARD_DEFECTS.find((each) => errors.some((found) => found.code === each));
    return phrase(defect ? `fault.${defect}` : "error.board");
  }
  const value = ({ ...choice, ...choice.rules } as Record<string, unknown>)[field];
  if (field === "free_cells" && typeof value === "number") return phrase("fault.few_cells");
  if (![...RULE_NAMES, "difficulty", "numbering"].includes(field)) return errorPhrase(error);
  return phrase("fault.value", { value: String(value), field: phrase(`field.${field}`) });
}

/** Only the service can say where pasted text is wrong, and it does so in English. */
export function detailOf(error: KingCellError) {
  // After a record's refused move there may be advice about an earlier one: "Move 3 (35) has no…"
  if (error.reason) return /\. (Move \d+ \(.*)/.exec(error.message)?.[1] ?? "";
  if (!["board", "record"].includes(fieldOf(error))) return "";
  return error.message
    .replace(/\bcolumn_count\b/g, "“Columns”")
    .replace(/\bfree_cells\b/g, "“Cells”");
}

/** A choice that is close to one that failed, and is likely to work. */
interface OtherWay {
  label: Phrase;
  choice: Choice;
}

export function otherWayToDeal(error: KingCellError, choice: Choice): OtherWay | undefined {
  if (lacksDailyCells(error, choice)) {
    return { label: phrase("way.cells", { count: usualCells(choice) }), choice: dailyOf(choice) };
  }
  if (error.retryable && choice.deal === "puzzle" && choice.date) {
    return { label: phrase("way.other_puzzle"), choice: { ...choice, date: undefined } };
  }
  if (error.code !== "no_such_deal") return undefined;
  return choice.difficulty
    ? { label: phrase("way.any_level"), choice: { ...choice, difficulty: undefined } }
    : { label: phrase("way.any_deal"), choice: { deal: "random", rules: choice.rules } };
}

/** The field of the request that is wrong, if any. */
const fieldOf = ({ errors }: KingCellError): string => errors[0]?.pointer.split("/").at(-1) ?? "";

const usualCells = ({ rules }: Choice): number => GAMES[allRules(rules ?? {}).game].free_cells;

const lacksDailyCells = (error: KingCellError, { deal, rules }: Choice): boolean =>
  deal === "daily" && fieldOf(error) === "free_cells" && typeof rules?.free_cells === "number";
