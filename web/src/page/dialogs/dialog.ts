// What the page's dialogs have in common.

import type { Call } from "../../client/types.js";
import type { Phrase } from "../../shared/words.js";
import { KingCellError } from "../../client/index.js";
import { create, find } from "../../shared/browser.js";
import { detailOf, explain } from "../errors.js";
import { say } from "../words/language.js";

export class Dialog {
  #work = new AbortController();
  #element;

  /**
   * @param name The id of its button. The dialog's own id has "-dialog" added.
   * @param fill Called as it opens.
   */
  constructor(name: string, fill: () => void) {
    this.#element = find<HTMLDialogElement>(document, `#${name}-dialog`);
    find(document, `#${name}`).addEventListener("click", () => {
      this.stop();
      this.#element.showModal();
      fill();
      this.find(".content").scrollTop = 0;
    });
    this.find("[data-close]").addEventListener("click", () => this.close());
    this.#element.addEventListener("cancel", () => this.stop());
    addEventListener("popstate", () => this.close());
  }

  find<Kind extends Element = HTMLElement>(selector: string) {
    return find<Kind>(this.#element, selector);
  }

  close() {
    this.stop();
    this.#element.close();
  }

  /** Cancel what is loading, and clear what went wrong. */
  stop() {
    this.#work.abort();
    this.#report("");
  }

  /** Do work that needs the service, in place of any earlier. Closing the dialog cancels it. */
  async load(
    work: (call: Required<Call>) => Promise<void>,
    describe: (error: KingCellError) => Phrase = explain,
  ) {
    this.stop();
    const { signal } = (this.#work = new AbortController());
    this.#report("loading", say("loading"));
    try {
      await work({ signal });
      if (!signal.aborted) this.#report("");
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof KingCellError)) throw error;
      this.refuse(describe(error), detailOf(error));
    }
  }

  tell(news: string) {
    this.#report("done", news);
  }

  /** @param detail The service's own words, which are in English. */
  refuse(message: Phrase, detail = "") {
    this.#report("failed", say(message), " ", create("small", { lang: "en" }, detail));
  }

  #report(kind: string, ...parts: (string | Node)[]) {
    const alert = this.find("[role=alert]");
    alert.className = kind;
    alert.replaceChildren(...parts);
  }
}
