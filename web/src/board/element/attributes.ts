// Reading the element's attributes.

import type { Choice } from "../../client/types.js";
import type { Settings } from "../play/types.js";
import { TOOLS } from "../play/controls.js";
import { persistName } from "./persistence.js";

const RULES = ["game", "run-limit", "free-cells", "build", "empty-column", "column-count"];
const YES = ["", "true", "on"];
const NO = ["false", "off", "none"];

/** How long an animation takes at each speed. */
const PACES: Record<string, number> = { slow: 1.8, normal: 1, fast: 0.5, instant: 0 };

const SPEEDS = Object.keys(PACES);
/** Changing one of these starts another game. */
export const GAME_ATTRIBUTES = [
  ..."deal numbering difficulty date code take-back".split(" "),
  ...RULES,
];
/** These apply at once to the game on the table. */
export const SETTING_ATTRIBUTES =
  "api api-key autoplay tools warn four-color keys clock speed".split(" ");

/** @returns The service checks the values, and its errors name the attribute's rule. */
export function choiceOf(element: Element): Choice {
  const code = attribute(element, "code");
  const usual = attribute(element, "date") ? "daily" : "winnable";
  const deal = attribute(element, "deal")?.toLowerCase() ?? usual;
  if (code) return deal === "puzzle" ? { code, deal } : { code };
  const rules = RULES.map((name) => [name.replace("-", "_"), attribute(element, name)]);
  // A kept game is filed under its day, so both must go by the same clock.
  const isKeptDaily = deal === "daily" && persistName(element) !== undefined;
  const date = attribute(element, "date")?.toLowerCase() ?? (isKeptDaily ? "today" : undefined);
  return {
    deal,
    numbering: attribute(element, "numbering"),
    difficulty: attribute(element, "difficulty"),
    date: date === "today" ? new Date().toISOString().slice(0, 10) : date,
    rules: {
      ...Object.fromEntries(rules),
      take_back: attribute(element, "take-back") ?? element.hasAttribute("take-back"),
    },
  };
}

/** @returns A value that can't be read is named in `fault`, and its default is used. */
export function settingsOf(element: Element): Settings {
  let fault: string | undefined;
  const wordsOf = (name: string, known: string[]): string[] | undefined => {
    const text = element.getAttribute(name);
    const words = text?.toLowerCase().match(/[^\s,]+/g) ?? [""];
    const unknown = words.find((word) => word && !known.includes(word));
    if (unknown) fault = `${name}: "${unknown}" is not one of ${known.filter(Boolean).join(", ")}.`;
    return text === null ? undefined : words;
  };
  const isOn = (name: string) =>
    wordsOf(name, [...YES, ...NO, name])?.some((word) => word === name || YES.includes(word));
  const tools = wordsOf("tools", [...TOOLS, "redo", "all", "none"]) ?? ["all"];
  const [autoplay] = wordsOf("autoplay", ["safe", "microsoft", ...YES, ...NO]) ?? ["safe"];
  const [speed] = wordsOf("speed", SPEEDS) ?? ["normal"];
  if (element.hasAttribute("messages")) {
    fault = "messages: set it as a property of the element, since an attribute can hold only text.";
  }
  return {
    address: attribute(element, "api"),
    key: attribute(element, "api-key"),
    tools: tools.includes("all") ? TOOLS : tools,
    autoplay: NO.includes(autoplay) ? "none" : autoplay === "microsoft" ? autoplay : "safe",
    pace: PACES[SPEEDS.includes(speed) ? speed : "normal"],
    clock: isOn("clock"),
    warn: isOn("warn"),
    fourColor: isOn("four-color"),
    pageKeys: attribute(element, "keys") === "page",
    fault,
  };
}

/** The nearest `lang`, looking out through any shadow roots. */
export function languageOf(element: Element): string | undefined {
  const root = element.getRootNode();
  const language = element.closest("[lang]")?.getAttribute("lang");
  return language ?? (root instanceof ShadowRoot ? languageOf(root.host) : undefined);
}

const attribute = (element: Element, name: string): string | undefined =>
  element.getAttribute(name)?.trim() || undefined;
