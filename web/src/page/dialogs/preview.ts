// Shows pasted text as it was read, before its game is opened.

import type { Call, Conversion } from "../../client/types.js";
import type { KingCellError } from "../../client/index.js";
import type { Entry } from "../types.js";
import type { Pasted } from "./pasted.js";
import { create, find } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { isRecord } from "../addresses.js";
import { explain } from "../errors.js";
import { furtherAddress, savedAt } from "../library.js";
import { client, freshGame, lookUp, unplayed, withRecord } from "../lookup.js";
import { dealName, gameName, rulesToName } from "../names.js";
import { say } from "../words/language.js";
import { outcome } from "./statistics.js";

const SKIPPED_LINES_SHOWN = 3;

/** A button, and the game that it opens. */
interface Way {
  label: string;
  entry: () => Entry;
}

export class Preview {
  /** The usual one first. Empty until the text has been read. */
  ways: Way[] = [];
  /** Once it is known. */
  #start?: Entry;
  #pasted;

  /** @param pasted With the start and the rules filled in. */
  constructor(pasted: Pasted & { dialect?: string }) {
    this.#pasted = pasted;
  }

  /** @param figure Where to show it. */
  async load(figure: HTMLElement, call: Required<Call>) {
    const { choice, record, dialect } = this.#pasted;
    const start = (this.#start = await (choice.record ? lookUp : freshGame)(choice, call));
    const read = await client.convert({ state: start.game.start, record, dialect }, call);
    const moves = read.moves?.map((move) => move.notation) ?? start.game.turns.flat();
    const entry = moves.length > 0 ? withRecord(start, moves) : start;
    const saved = isRecord(entry.address) ? undefined : savedAt(entry.address);
    const notes = [this.#heading(), ...recordNotes(read, moves.length)];
    if (saved) notes.push(say(outcome(saved.game) ? "paste.won_before" : "paste.begun_before"));
    this.ways = waysToOpen(entry, saved);

    const picture = find<HTMLImageElement>(figure, "img");
    picture.removeAttribute("src"); // or the last board would show until this one has loaded
    picture.src = `v1/positions/${read.code}.svg`;
    picture.alt = read.state.columns
      .map((cards, index) => say("paste.column", { number: index + 1, cards: cards.join(" ") }))
      .join(" ");
    find(figure, "figcaption").replaceChildren(...notes.map((note) => create("p", {}, note)));
  }

  /** An error, explained with what the text was taken for. */
  failure(error: KingCellError) {
    const cause = explain(error, this.#pasted.choice);
    return error.retryable ? cause : phrase("paste.failed", { heading: this.#heading(), cause });
  }

  /** "Read as a record of moves: FreeCell, Deal 617." */
  #heading() {
    const { kind, choice } = this.#pasted;
    const game = this.#start?.game;
    const rules = game ? rulesToName(game) : kind !== "link" && choice.rules;
    const names = [rules && gameName(rules), (game?.deal || game?.puzzle) && dealName(game)].filter(
      Boolean,
    );
    const what = say(`paste.${kind}`);
    return say(names.length > 0 ? "paste.read_as_for" : "paste.read_as", {
      what,
      game: names.join(", "),
    });
  }
}

/** A game that has been played here is never written over. A fresh start is a further game. */
function waysToOpen(fresh: Entry, saved?: Entry): Way[] {
  const { address, game } = fresh;
  if (isRecord(address)) return [{ label: say("paste.step_through"), entry: () => fresh }];
  // Another tab may play it while the preview is open, so the store is read at the last moment.
  const latest = () => savedAt(address) ?? fresh;
  if (!saved) return [{ label: say("paste.play"), entry: latest }];
  const afresh = () => ({ address: furtherAddress(address), game: unplayed(game) });
  const ways = [
    { label: say("paste.resume"), entry: latest },
    { label: say("paste.afresh"), entry: afresh },
  ];
  return outcome(saved.game) ? ways.reverse() : ways;
}

/** @param count Of moves. */
function recordNotes({ dialect = "standard", status, skipped = [] }: Conversion, count: number) {
  if (count === 0) return [];
  const notes = [say(status === "won" ? "paste.winning_moves" : "paste.moves", { count })];
  if (dialect !== "standard") notes.push(say("paste.autoplay_added"));
  const passed = skipped.filter(({ reason, text }) => reason !== "more" && !/Dialect:/.test(text));
  const lines = [...new Set(passed.map(({ line }) => line))];
  for (const line of lines.slice(0, SKIPPED_LINES_SHOWN)) {
    const text = passed.flatMap((each) => (each.line === line ? each.text : [])).join(" … ");
    notes.push(say("paste.skipped", { line, text }));
  }
  if (lines.length > SKIPPED_LINES_SHOWN) notes.push(say("paste.skipped_more"));
  return notes;
}
