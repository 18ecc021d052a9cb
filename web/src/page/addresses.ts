// The address of a game: ?code=…, or ?deal=… with the API's names for the rules. People keep these,
// and saved games are stored under them, so the form of an address can never change.

import type { Origin, Rules } from "../client/types.js";
import type { Choice } from "./types.js";
import { isObject, RULE_VALUES, spelling } from "../client/input.js";
import { queryOf } from "../client/request.js";
import { allRules } from "../client/rules.js";

export const RULE_NAMES = Object.keys(RULE_VALUES) as (keyof Rules)[];

/**
 * Parameters that mean nothing here, such as those that mail programs add, are ignored.
 * @param address A whole link, or the part from its "?" on.
 * @returns Undefined if it names no game.
 */
export function choiceAt(address: string): Choice | undefined {
  const [, query, hash] = /^[^?#]*\??([^#]*)#?(.*)/s.exec(address) ?? [];
  const fields = [...new URLSearchParams(query)].map(([name, text]) => [name.toLowerCase(), text]);
  const written = Object.fromEntries(fields);
  const record = new URLSearchParams(hash).get("record") || undefined;
  const own = written.own || undefined;
  const [deal, numbering, day, difficulty] = ["deal", "numbering", "date", "difficulty"].map(
    (name) => written[name]?.trim().toLowerCase() || undefined,
  );
  const date = day === "today" ? dailyDate() : day;
  if ("code" in written) {
    return { code: written.code, deal: deal === "puzzle" ? deal : undefined, own, record };
  }
  const named = RULE_NAMES.filter((name) => written[name]);
  if (!deal && !date && !difficulty && named.length === 0) return own ? { own } : undefined;
  const rules = Object.fromEntries(named.map((name) => [name, ruleValue(name, written[name])]));
  const kind = deal ?? (date ? "daily" : "winnable");
  return { deal: kind, numbering, date, difficulty, rules, own, record };
}

/**
 * @param text As people write it: "FreeCell", "Baker's Game", "2".
 * @returns The text itself, if it is no value of that rule.
 */
export function ruleValue(name: keyof Rules, text: string | boolean): string | number | boolean {
  const spelled = spelling(String(text));
  return RULE_VALUES[name].find((value) => spelling(String(value)) === spelled) ?? text;
}

/** A record goes after the #, since a server refuses a very long query. */
export function addressOf(choice: Choice) {
  const { code, deal, numbering, date, difficulty, rules = {}, own, record } = choice;
  const game = rules.game === "kingcell" ? undefined : rules.game;
  const deals = { code, deal, numbering: numbering === "microsoft" ? undefined : numbering };
  const fields = { ...deals, date, difficulty, game, ...houseRules(rules), own };
  const query = `?${queryOf(fields)}`;
  return record ? `${query}#${new URLSearchParams({ record })}` : query;
}

/**
 * Every way to ask for one deal comes down to this choice, so that its game has one address.
 * @param origin Of a game that was dealt.
 */
export function choiceOfDeal(origin: Origin): Choice {
  const { deal, numbering, date, difficulty } = origin;
  const { rules } = origin.start;
  return date ? { deal: "daily", date, difficulty, rules } : { deal, numbering, rules };
}

/** @returns The start of its game, without any record or further game. */
export function startAt(address: string): Choice {
  return { ...choiceAt(address), own: undefined, record: undefined };
}

export function isRecord(address: string) {
  return address.includes("#record=");
}

/** @returns Those that are not the game's own, in a fixed order. */
export function houseRules(rules: Partial<Rules>): Partial<Rules> {
  const [all, usual] = [allRules(rules), allRules({ game: rules.game })];
  const changed = RULE_NAMES.filter((name) => name !== "game" && all[name] !== usual[name]);
  return Object.fromEntries(changed.map((name) => [name, all[name]]));
}

/** @param rules As they were stored, so perhaps damaged or of a later release. */
export function areRules(rules: unknown) {
  return (
    isObject(rules) &&
    RULE_NAMES.every((name) => [undefined, ...RULE_VALUES[name]].includes(rules[name] as string))
  );
}

/** The date of a daily deal. Days turn over at midnight UTC. */
export function dailyDate(daysAgo = 0) {
  return new Date(Date.now() - daysAgo * 24 * 60 * 60 * 1000).toISOString().slice(0, 10);
}

/** There is no daily deal with fewer cells than the game's own, so this one may have more. */
export function dailyOf({ rules = {}, difficulty, date }: Choice): Choice {
  const free_cells = Math.max(
    allRules(rules).free_cells,
    allRules({ game: rules.game }).free_cells,
  );
  return { deal: "daily", date, difficulty, rules: { ...rules, free_cells } };
}
