// What the page calls a game, its rules and its deal.

/** @import {Origin, Rules} from "../client/types.js" */
/** @import {Entry} from "./types.js" */
import { choiceAt, houseRules } from "./addresses.js";
import { say } from "./words/language.js";

/**
 * "FreeCell", or "FreeCell (2 cells, in suit)".
 *
 * @param {Partial<Rules>} rules
 */
export function gameName(rules) {
  const name = say(`game.${rules.game ?? "kingcell"}`);
  const changes = houseRuleNames(rules);
  return changes.length > 0 ? `${name} (${changes.join(", ")})` : name;
}

/** @param {Partial<Rules>} rules */
export function houseRuleNames(rules) {
  return Object.entries(houseRules(rules)).map(([name, value]) =>
    typeof value === "number"
      ? say(`house.${name}`, { count: value })
      : say(`house.${name}.${value}`),
  );
}

/** @param {Origin} origin A puzzle's few cells and columns are part of it, and no house rules. */
export function rulesToName({ start: { rules }, puzzle }) {
  return puzzle ? { game: rules.game } : rules;
}

/** @param {Entry} entry */
export function entryName({ address, game }) {
  const { record, own, deal, code } = choiceAt(address) ?? {};
  if (record) return say("name.record", { deal: dealName(game) });
  const isFurther = own && (deal ?? code);
  return isFurther ? say("name.own", { deal: dealName(game), number: own }) : dealName(game);
}

/** @param {Origin} origin */
export function dealName({ deal, numbering, date, difficulty, puzzle }) {
  if (puzzle) return say(date ? "name.daily_puzzle" : "name.puzzle", { date: date ?? "" });
  // Each level has a daily deal of its own, beside the main one, which may rate the same.
  if (date) return say(`name.daily.${difficulty ?? "main"}`, { date });
  if (!deal) return say("name.custom");
  return say(numbering === "pysol" ? "name.pysol" : "name.deal", { deal });
}
