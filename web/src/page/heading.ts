// The name, house rules and level of the game on the board. The browser's tab has the name too.

import type { Rating } from "../client/types.js";
import type { Entry } from "./types.js";
import { KingCellError } from "../client/index.js";
import { find } from "../shared/browser.js";
import { client } from "./lookup.js";
import { entryName, gameName, houseRuleNames, rulesToName } from "./names.js";
import { say } from "./words/language.js";

export class Heading {
  #entry?: Entry;
  #rating?: Rating;
  #asking = new AbortController();

  /**
   * The game doesn't need its level, so a failure to get one goes unsaid.
   * @returns The start's rating, if this is still the game shown.
   */
  async show(entry: Entry): Promise<Rating | undefined> {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.#entry = entry;
    this.#rating = entry.game.rating;
    this.draw();
    if (entry.game.puzzle) return undefined;
    try {
      this.#rating ??= await client.rate({ state: entry.game.start }, { signal });
    } catch (error) {
      if (signal.aborted || error instanceof KingCellError) return undefined;
      throw error;
    }
    this.draw();
    return this.#rating;
  }

  draw() {
    if (!this.#entry) return;
    const rules = rulesToName(this.#entry.game);
    const changes = houseRuleNames(rules);
    const { level = this.#entry.game.puzzle?.difficulty, verdict } = this.#rating ?? {};
    const texts = {
      h1: say(`game.${rules.game}`),
      "#deal-name": entryName(this.#entry),
      "#house-rules .all": changes.join(", "),
      "#house-rules .brief":
        changes.length > 1 ? say("house.several", { count: changes.length }) : changes.join(),
      "#level": level ? say(`difficulty.${level}`) : verdict === "unwinnable" ? say("no_win") : "",
    };
    for (const [selector, text] of Object.entries(texts)) {
      find(document, selector).textContent = text;
    }
    find(document, "#house-rules").hidden = changes.length === 0;
    document.title = `${gameName(rules)}: ${entryName(this.#entry)}`;
  }
}
