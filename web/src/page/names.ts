// What the page calls a game, its rules and its deal.

import type { Origin, Rules } from "../client/types.js";
import type { Entry } from "./types.js";
import { choiceAt, houseRules } from "./addresses.js";
import { say } from "./words/language.js";

/** "FreeCell", or "FreeCell (2 cells, in suit)". */
export function gameName(rules: Partial<Rules>) {
  const name = say(`game.${rules.game ?? "kingcell"}`);
  const changes = houseRuleNames(rules);
  return changes.length > 0 ? `${name} (${changes.join(", ")})` : name;
}

export function houseRuleNames(rules: Partial<Rules>) {
  return Object.entries(houseRules(rules)).map(([name, value]) =>
    typeof value === "number"
      ? say(`house.${name}`, { count: value })
      : say(`house.${name}.${value}`),
  );
}

/** @param origin A puzzle's few cells and columns are part of it, and no house rules. */
export function rulesToName({ start: { rules }, puzzle }: Origin) {
  return puzzle ? { game: rules.game } : rules;
}

export function entryName({ address, game }: Entry) {
  const { record, own, deal, code } = choiceAt(address) ?? {};
  if (record) return say("name.record", { deal: dealName(game) });
  const isFurther = own && (deal ?? code);
  return isFurther ? say("name.own", { deal: dealName(game), number: own }) : dealName(game);
}

export function dealName({ deal, numbering, date, difficulty, puzzle }: Origin) {
  if (puzzle) return say(date ? "name.daily_puzzle" : "name.puzzle", { date: date ?? "" });
  // Each level has a daily deal of its own, beside the main one, which may rate the same.
  if (date) return say(`name.daily.${difficulty ?? "main"}`, { date });
  if (!deal) return say("name.custom");
  return say(numbering === "pysol" ? "name.pysol" : "name.deal", { deal });
}
