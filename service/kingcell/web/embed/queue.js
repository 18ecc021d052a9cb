// Runs actions one at a time, in order, so that each sees what the one before it did.

import { ApiError } from "./api.js";

/**
 * @typedef {() => Promise<void>} Action Changes nothing until its requests have succeeded.
 *
 * @typedef {object} QueueListener
 * @property {(busy: boolean) => void} busy
 * @property {(error: ApiError, retry: () => void) => void} failed
 */

export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #pending = 0;
  /** @type {Action[]} The action that failed, and those that were waiting behind it. */
  #stalled = [];
  #listener;

  /** @param {QueueListener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * @param {Action} action
   * @returns {Promise<boolean>} Whether it succeeded.
   */
  add(action) {
    if (this.#pending++ === 0) {
      // A player who does something else instead of retrying acts on the board as it is shown.
      this.#stalled = [];
      this.#listener.busy(true);
    }
    const done = this.#last.then(() => this.#run(action));
    this.#last = done;
    return done;
  }

  /** @param {Action} action */
  async #run(action) {
    const stalled = this.#stalled;
    try {
      if (stalled.length === 0) {
        await action();
        return true;
      }
      stalled.push(action);
    } catch (error) {
      if (error instanceof ApiError) {
        if (error.retryable) stalled.push(action);
        this.#listener.failed(error, () => stalled.splice(0).forEach((again) => this.add(again)));
      } else {
        reportError(error);
      }
    } finally {
      if (--this.#pending === 0) this.#listener.busy(false);
    }
    return false;
  }
}
