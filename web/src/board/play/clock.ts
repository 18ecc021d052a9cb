// The time that has been played since a game last took it in. A game takes it only when it changes
// anyway, so that the saved game isn't rewritten every second.

export class Clock {
  #before = 0;
  #since?: number;

  get isRunning() {
    return this.#since !== undefined;
  }

  set isRunning(runs) {
    this.#before = this.ms;
    this.#since = runs ? performance.now() : undefined;
  }

  get ms() {
    return this.#before + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  /** @returns The whole milliseconds so far. The clock goes on from none. */
  take(): number {
    const ms = Math.round(this.ms);
    this.#before -= ms;
    return ms;
  }
}

/** "4:07", or "1:04:07". */
export function clockFace(ms: number) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number: number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
