// The dialog that chooses a game, its rules and its deal, or takes pasted text.

import type { Call, Rules } from "../../client/types.js";
import type { Navigation } from "../navigation.js";
import type { Choice } from "../types.js";
import { RULE_VALUES } from "../../client/input.js";
import { allRules } from "../../client/rules.js";
import { phrase } from "../../shared/words.js";
import { dailyOf, houseRules, RULE_NAMES, ruleValue } from "../addresses.js";
import { explain } from "../errors.js";
import { lookUp } from "../lookup.js";
import { gameName } from "../names.js";
import { changeSetting, setting } from "../settings.js";
import { say, write } from "../words/language.js";
import { Dialog } from "./dialog.js";
import { namesItsRules, sortPasted } from "./pasted.js";
import { Preview } from "./preview.js";

export class Chooser {
  #dialog = new Dialog("choose", () => this.#fill());
  #form = this.#dialog.find<HTMLFormElement>("form");
  /** The pasted text, while it is shown as it was read. */
  #preview?: Preview;
  /** Whether the player has set a rule since the dialog opened. */
  #hasOwnRules = false;
  #navigation;

  constructor(navigation: Navigation) {
    this.#navigation = navigation;
    const form = this.#form;
    for (const name of RULE_NAMES.filter((each) => each !== "take_back")) {
      form[name].append(...RULE_VALUES[name].map((value) => option(name, value)));
    }
    form.addEventListener("input", ({ target }) => {
      this.#dialog.stop(); // what is loading is no longer what the form says
      this.#preview = undefined;
      if (target === form.game) this.#showRules({ game: form.game.value });
      if (RULE_NAMES.some((name) => target === form[name])) this.#hasOwnRules = true;
      if (target === form.text || target === form.source) this.#suggestRules();
      this.#draw();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#preview) this.#openPreviewed(0);
      else if (form.source.value === "paste") this.#readPasted();
      else this.#deal();
    });
    this.#dialog.find("#other-way").addEventListener("click", () => this.#openPreviewed(1));
  }

  #fill() {
    this.#form.difficulty.value = setting("difficulty");
    this.#hasOwnRules = false;
    this.#suggestRules();
    this.#preview = undefined;
    this.#draw();
  }

  /** Pasted moves are of the game in their title, or else of the one on the table. */
  #suggestRules() {
    const { kind, rules } = this.#pasted();
    const onTable = kind === "record" ? this.#navigation.current?.game.start.rules : undefined;
    if (rules) this.#showRules(rules);
    else if (!this.#hasOwnRules) this.#showRules(onTable ?? setting("rules"));
  }

  #pasted() {
    return sortPasted(this.#form.source.value === "paste" ? this.#form.text.value : "");
  }

  #deal() {
    const { source, deal, numbering, difficulty } = this.#form;
    const rules = this.#rules();
    const level = difficulty.disabled ? undefined : difficulty.value || undefined;
    let choice: Choice = { deal: source.value, difficulty: level, rules };
    if (source.value === "daily") choice = dailyOf(choice);
    if (source.value === "puzzle") choice.rules = { game: rules.game };
    if (source.value === "number") choice = { deal: deal.value, numbering: numbering.value, rules };
    const work = async (call: Required<Call>) => {
      const entry = await lookUp(choice, call);
      call.signal.throwIfAborted();
      changeSetting("rules", rules);
      if (!difficulty.disabled) changeSetting("difficulty", difficulty.value);
      this.#dialog.close();
      this.#navigation.show(entry);
    };
    this.#dialog.load(work, (error) => explain(error, choice));
  }

  #readPasted() {
    const pasted = this.#pasted();
    if (pasted.kind === "unknown") return this.#dialog.refuse(phrase("paste.unknown"));
    const { deal, numbering, dialect } = this.#form;
    const rules = this.#rules();
    let { choice } = pasted;
    if (pasted.kind === "number") choice = { ...choice, rules };
    if (choice.board && !namesItsRules(choice.board)) choice = { ...choice, rules };
    if (!deal.disabled) {
      const number = deal.value.trim() || choice.deal;
      choice = number ? { deal: number, numbering: numbering.value, rules } : this.#onTable(rules);
    }
    const named = dialect.disabled ? undefined : dialect.value || undefined;
    const preview = new Preview({ ...pasted, choice, dialect: named });
    const work = async (call: Required<Call>) => {
      await preview.load(this.#dialog.find("figure"), call);
      this.#preview = preview;
      this.#draw();
      this.#dialog.find("figure").scrollIntoView();
    };
    this.#dialog.load(work, (error) => preview.failure(error));
  }

  /** @returns The deal on the table under these rules, or its position if it is no deal. */
  #onTable(rules: Partial<Rules>): Choice {
    const { game } = this.#navigation.current ?? {};
    return game?.deal
      ? { deal: game.deal, numbering: game.numbering, rules }
      : { state: game?.start };
  }

  #openPreviewed(way: number) {
    const entry = this.#preview?.ways[way].entry();
    this.#dialog.close();
    if (entry) this.#navigation.show(entry);
  }

  /** Show the fields and buttons that suit what has been chosen so far. */
  #draw() {
    const { source, deal } = this.#form;
    const { kind, choice } = this.#pasted();
    const cases = [source.value, kind === "record" && "record"];
    // A record that comes with neither a link nor a board needs to be given its deal.
    if (kind === "record" && !choice.rules && !choice.code && !choice.board) cases.push("number");
    deal.required = source.value === "number";
    deal.placeholder = choice.deal ?? (deal.required ? "" : say("choose.on_the_table"));
    for (const label of this.#form.querySelectorAll("label")) {
      if (!label.dataset.for) continue;
      label.hidden = !label.dataset.for.split(" ").some((each) => cases.includes(each));
      label.control?.toggleAttribute("disabled", label.hidden); // or `required` would block the form
    }

    // A puzzle brings its own cells and columns, and takes no house rules.
    const isPuzzle = (this.#dialog.find("details").hidden = source.value === "puzzle");
    const rules = isPuzzle ? { game: this.#form.game.value } : this.#rules();
    const isUsual = Object.keys(houseRules(rules)).length === 0;
    const description = isUsual ? say(`about.${rules.game}`) : gameName(rules);
    this.#dialog.find("#game-description").textContent = description;

    const [usual, other] = this.#preview?.ways ?? [];
    const action = say(source.value === "paste" ? "choose.preview" : "choose.deal");
    this.#dialog.find("figure").hidden = !usual;
    this.#dialog.find(".primary").textContent = usual?.label ?? action;
    Object.assign(this.#dialog.find("#other-way"), { hidden: !other, textContent: other?.label });
  }

  #showRules(chosen: Partial<Rules>) {
    const rules = allRules(chosen);
    for (const name of RULE_NAMES) {
      this.#form[name][name === "take_back" ? "checked" : "value"] = rules[name];
    }
    const hasHouseRules = Object.keys(houseRules(rules)).length > 0;
    if (hasHouseRules) this.#dialog.find("details").toggleAttribute("open", true);
  }

  /** @returns The game, and what differs from its own rules. */
  #rules(): Partial<Rules> {
    const values = RULE_NAMES.map((name) => {
      const { checked, value } = this.#form[name];
      return [name, checked ?? ruleValue(name, value)];
    });
    return { game: this.#form.game.value, ...houseRules(Object.fromEntries(values)) };
  }
}

function option(rule: string, value: string | number | boolean) {
  const item = new Option(String(value), String(value));
  return typeof value === "number" ? item : write(item, phrase(`${rule}.${value}`));
}
