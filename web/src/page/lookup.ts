// From a choice to its game: the saved one if it has been played here, or else a fresh one.

import type { Call, Origin } from "../client/types.js";
import type { Choice, Entry } from "./types.js";
import { apply, Client, Game, KingCellError } from "../client/index.js";
import { dealChoice, puzzleChoice } from "../shared/choices.js";
import { recall } from "../store/storage.js";
import { addressOf, choiceAt, choiceOfDeal, dailyDate } from "./addresses.js";
import { takeFromHand } from "./hand.js";
import { isListable, savedAt } from "./library.js";

export const client = new Client();

/** A saved game needs no request. Nor does one in hand, or a record that starts as either does. */
export async function lookUp(choice: Choice, call: Call): Promise<Entry> {
  const saved = savedFor(choice);
  if (saved) return saved;
  const { own, record, ...start } = choice;
  const known = savedFor({ ...start, own }) ?? savedFor(start);
  if (!known && own && start.deal === undefined && start.code === undefined) {
    throw new KingCellError("saved_elsewhere", "This address names only a game that is not here.");
  }
  const opening = known ?? takeFromHand(start) ?? (await freshGame(start, call));
  const entry = record ? withRecord(opening, await movesOf(record, opening, call)) : opening;
  return savedAt(entry.address) ?? entry;
}

function savedFor(choice: Choice) {
  const date = choice.date ?? (choice.deal === "daily" ? dailyDate() : undefined);
  const address = addressOf({ ...choice, date });
  const last: Entry | null = recall("unplayed");
  return (
    savedAt(address) ?? (last?.address === address && isListable(last.game) ? last : undefined)
  );
}

/** The start of a game, whatever has been saved. */
export async function freshGame(choice: Choice, call?: Call): Promise<Entry> {
  const { deal, numbering, date, difficulty, rules, state, code, board } = choice;
  if (deal === "puzzle") {
    const puzzle = await client.puzzle(puzzleChoice(choice), call);
    const daily = { date, difficulty: puzzle.difficulty, rules: { game: puzzle.state.rules.game } };
    const address = addressOf({ deal, ...(date ? daily : { code: puzzle.code }) });
    return { address, game: new Game(puzzle).save() };
  }
  if (deal === undefined) {
    const read = await client.convert({ state, code, board, rules }, call);
    return { address: addressOf({ code: read.code }), game: new Game(read).save() };
  }
  // People write a deal as "#11,982", or in Spanish as "11.982".
  const number = String(deal).replace(/[#,\s]|\.(?=\d{3}\b)/g, "");
  const asked = dealChoice({ deal: number, numbering, difficulty, date, rules });
  const game = new Game(await client.deal(asked, call));
  return { address: addressOf(choiceOfDeal(game.origin)), game: game.save() };
}

/** The same start, with no move played. */
export function unplayed(origin: Origin) {
  return new Game({ ...origin, state: origin.start }).save();
}

/**
 * @param entry Only its start matters.
 * @returns Those moves, to step through.
 */
export function withRecord({ address, game }: Entry, moves: string[]): Entry {
  const { own, ...start } = choiceAt(address) ?? {};
  // An address with neither a deal nor a code finds its start in the saved game that it numbers.
  const named = start.deal || start.code ? start : { own };
  return {
    address: addressOf({ ...named, record: moves.join(" ") }),
    game: {
      ...unplayed(game),
      turns: moves.map((move) => [move]),
      help: moves.map(() => "record"),
    },
  };
}

/**
 * @param record From a link.
 * @param entry Only its start matters.
 */
async function movesOf(record: string, { game: { start: state } }: Entry, call: Call) {
  try {
    const { applied } = apply({ state, moves: record.trim().split(/\s+/) });
    return applied.map((move) => move.notation);
  } catch (error) {
    if (!(error instanceof KingCellError) || error.code === "illegal_move") throw error;
    // The link was not written here. The service reads many more forms of record.
    const { moves = [] } = await client.convert({ state, record, dialect: "standard" }, call);
    return moves.map((move) => move.notation);
  }
}
