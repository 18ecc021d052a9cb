// The player's own choices. Each is stored under its name, and only the player changes it.

import type { Choice } from "./types.js";
import { RULE_VALUES } from "../client/input.js";
import { recall, remember } from "../store/storage.js";
import { areRules } from "./addresses.js";

const DEFAULTS = {
  rules: {},
  difficulty: "",
  autoplay: true,
  four_color: false,
  warn: false,
  clock: false,
  speed: "normal",
  language: "",
};

export type SettingName = keyof typeof DEFAULTS;

/** Those that the browser would not store. They last until a reload. */
const unstored = new Map<string, unknown>();

export function setting<Name extends SettingName>(name: Name): (typeof DEFAULTS)[Name] {
  const value = unstored.get(name) ?? recall(name);
  const isSound = name === "rules" ? canDealBy(value) : typeof value === typeof DEFAULTS[name];
  return isSound ? value : DEFAULTS[name];
}

/** @param rules The service refuses a rule that it doesn't know. */
function canDealBy(rules: object) {
  return areRules(rules) && Object.keys(rules).every((name) => name in RULE_VALUES);
}

export function changeSetting(name: SettingName, value: unknown) {
  if (remember(name, value)) unstored.delete(name);
  else unstored.set(name, value);
}

/** @returns A new deal, by the player's own rules and level. */
export function ownChoice(): Choice {
  const difficulty = setting("difficulty") || undefined;
  return { deal: "winnable", rules: setting("rules"), difficulty };
}

/** @returns A new puzzle, of the player's own game and level. */
export function ownPuzzle(): Choice {
  const { rules, difficulty = "medium" } = ownChoice();
  return { deal: "puzzle", rules: { game: rules?.game }, difficulty };
}
