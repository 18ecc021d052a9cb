// An app that has installed the npm package. test_npm.py compiles it with tsc --strict.

import { apply, Client, Game, KingCellError, moves, validate } from "kingcell";
import type { Move, SavedGame } from "kingcell/types";

export async function play(address: string): Promise<string> {
  const client = new Client({ address, timeout: 60_000 });
  let game = new Game(await client.deal({ deal: 1, rules: { game: "freecell" } }));

  const first: Move | undefined = moves({ state: game.start }).moves[0];
  const checked = validate({ state: game.start, move: first ?? "1a" });
  if (!checked.legal) return checked.reason.message;
  try {
    game.play([checked.move, checked.move]);
    return "The same card moved twice.";
  } catch (error) {
    if (!(error instanceof KingCellError && error.reason)) throw error;
  }

  const body = { state: game.start, goal: "any", time_limit_ms: 10_000 } as const;
  const hint = await client.hint(body);
  if (!hint.move) return hint.reason.message;
  game.play((await client.solve(body)).moves, { autoplay: "none", help: "solution" });
  const saved: SavedGame = game.save();
  game = Game.restore(saved);
  return apply({ state: game.start, moves: game.record }).status;
}

/** Never called. It compiles only if the types refuse each of these. */
export function mistakes(game: Game, client: Client): void {
  // @ts-expect-error A column needs its index.
  game.play({ card: "AS", to: { pile: "column" } });
  // @ts-expect-error The history can't be changed from outside.
  game.turns.push([]);
  // @ts-expect-error There is no such goal.
  void client.solve({ deal: 1, goal: "best" });
  // @ts-expect-error The rules on the device take a state.
  moves({ deal: 1 });
}
