// Putting another game on the table. Games open in the order that they were asked for.

import type { Session } from "./session.js";
import type { Load, Offer, OpenOptions } from "./types.js";
import { KingCellError } from "../../client/index.js";
import { errorPhrase, phrase } from "../../shared/words.js";
import { tellOfLostDeal } from "../coach/verdicts.js";
import { newDeal } from "./controls.js";

export class Opener {
  /** How many games are being opened. */
  loads = 0;
  lastLoad = Promise.resolve(false);
  /** Another attempt at the game that the attributes ask for. */
  retry?: Offer;
  #session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Resolves to whether it opened. */
  open(load: Load, options: OpenOptions): Promise<boolean> {
    this.loads += 1;
    this.retry = undefined;
    this.#session.changed();
    return (this.lastLoad = this.lastLoad.then(() => this.#load(load, options)));
  }

  async #load(load: Load, options: OpenOptions): Promise<boolean> {
    const [session, { signal, opened, startOver, fromAttributes }] = [this.#session, options];
    try {
      signal?.throwIfAborted();
      const game = await load();
      signal?.throwIfAborted();
      session.begin(game);
      opened?.();
      if (game.origin.rating?.verdict === "unwinnable") tellOfLostDeal(session);
      return true;
    } catch (thrown) {
      if (signal?.aborted) return false;
      const error = thrown as KingCellError;
      const { retryable, message } = error;
      // Without a key no deal can be had, and how to send one is no concern of the player's.
      const isPrivate = error.code === "unauthorized";
      let offer = session.game || isPrivate ? undefined : newDeal(session);
      if (startOver) offer = { label: "offer.start_over", accept: startOver };
      if (retryable) offer = { label: "offer.retry", accept: () => session.open(load, options) };
      if (retryable && fromAttributes) this.retry = offer;
      const isDetailed =
        fromAttributes && !retryable && !isPrivate && error instanceof KingCellError;
      const text = isDetailed && phrase("error.detail", { error: errorPhrase(error), message });
      session.fail(error, offer, text || undefined);
      return false;
    } finally {
      this.loads -= 1;
      session.changed();
    }
  }
}
