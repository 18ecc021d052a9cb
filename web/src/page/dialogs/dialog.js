// What the page's dialogs have in common.

/** @import {Call} from "../../client/types.js" */
/** @import {Phrase} from "../../shared/words.js" */
import { KingCellError } from "../../client/index.js";
import { create, find } from "../../shared/browser.js";
import { detailOf, explain } from "../errors.js";
import { say } from "../words/language.js";

export class Dialog {
  #work = new AbortController();
  #element;

  /**
   * @param {string} name The id of its button. The dialog's own id has "-dialog" added.
   * @param {() => void} fill Called as it opens.
   */
  constructor(name, fill) {
    this.#element = /** @type {HTMLDialogElement} */ (find(document, `#${name}-dialog`));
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

  /** @param {string} selector */
  find(selector) {
    return find(this.#element, selector);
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

  /**
   * Do work that needs the service, in place of any earlier work. Closing the dialog cancels it.
   *
   * @param {(call: Required<Call>) => Promise<void>} work
   * @param {(error: KingCellError) => Phrase} describe
   */
  async load(work, describe = explain) {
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

  /** @param {string} news */
  tell(news) {
    this.#report("done", news);
  }

  /**
   * @param {Phrase} message
   * @param {string} detail The service's own words, which are in English.
   */
  refuse(message, detail = "") {
    this.#report("failed", say(message), " ", create("small", { lang: "en" }, detail));
  }

  /**
   * @param {string} kind
   * @param {(string | Node)[]} parts
   */
  #report(kind, ...parts) {
    const alert = this.find("[role=alert]");
    alert.className = kind;
    alert.replaceChildren(...parts);
  }
}
