import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as client from "../../../web/src/client/index.js";

const { apply, Game, moves } = client;
const SAVED_BY_1_0 = JSON.parse(readFileSync(new URL("../saved-game-v1.json", import.meta.url)));
const DEAL_1 = SAVED_BY_1_0.start;
const ENDGAME = {
  columns: [["QS", "KS"], [], [], [], [], [], [], []],
  foundations: { C: 13, D: 13, H: 13, S: 11 },
};
const NO_HELP = { hints: 0, checks: 0, undos: 0, solution_steps: 0 };

const reopened = (game) => Game.restore(JSON.parse(JSON.stringify(game.save())));
const after = (played) => apply({ state: DEAL_1, moves: played, autoplay: "safe" }).state;

test("the exports are the promised ones", () => {
  const promised = ["Client", "Game", "KingCellError", "apply", "moves", "validate"];
  assert.deepEqual(Object.keys(client), promised);
});

test("a deal in place of a state says where to get one", () => {
  assert.throws(() => moves({ deal: 1 }), { code: "invalid_request", message: /Client's deal/ });
  assert.throws(() => moves(), { code: "invalid_request", message: /must be an object/ });
});

test("the caller's state is neither changed nor shared", () => {
  const state = structuredClone(DEAL_1);
  apply({ state, moves: ["6a"] });
  moves({ state }).state.columns[0].pop();
  new Game({ state }).start.columns[0].pop();
  assert.deepEqual(state, DEAL_1);
});

test("a turn is a move and its autoplay, and is undone and redone whole", () => {
  const game = new Game({ state: DEAL_1 });
  game.play("6a");
  game.play({ card: "2C", to: { pile: "cell" } }, { help: "hint" });
  assert.deepEqual(game.turns, SAVED_BY_1_0.turns.slice(0, 2));
  assert.deepEqual([game.redo(), game.undo()], [false, true]);
  assert.deepEqual([game.record, game.undone], game.turns);
  assert.deepEqual(game.position.state, after(["6a"]));
  assert.deepEqual(reopened(game).help, [null, "hint"]);
  assert.ok(game.redo());
  assert.deepEqual(game.position.state, after(["6a", "6b"]));
  assert.ok(game.restart());
  assert.deepEqual([game.undo(), game.restart(), game.used.undos], [false, false, 2]);
  game.play("72");
  assert.deepEqual([game.turns, game.help], [[["72"]], [null]]);
});

test("an illegal move, or autoplay with nothing to do, changes nothing", () => {
  const game = Game.restore(SAVED_BY_1_0);
  const before = game.save();
  assert.throws(() => game.play(["72", "1h"]), { code: "illegal_move", index: 1 });
  assert.throws(() => game.play(undefined), { code: "invalid_request" });
  assert.deepEqual(game.play(null), []);
  assert.deepEqual(game.save(), before);
});

test("every different win outlasts restarts, with its report", () => {
  const game = new Game({ state: ENDGAME });
  game.play("1a");
  game.win.review = { par: 3 };
  game.restart();
  game.play("1b", { autoplay: "none" });
  const again = reopened(game);
  assert.deepEqual([again.won, again.restarted, again.win.review], [true, true, { par: 3 }]);
  again.play(null);
  assert.deepEqual([again.restarted, again.win.turns], [false, [["1b"], ["1h", "bh"]]]);
  again.restart();
  again.play("1a");
  const reviews = reopened(again).wins.map((win) => win.review);
  assert.deepEqual(reviews, [undefined, { par: 3 }]);
});

test("a game saved by 1.0 opens whole", () => {
  const game = Game.restore(SAVED_BY_1_0);
  assert.deepEqual(game.position.state, after(["6a", "6b"]));
  assert.deepEqual(game.save(), { ...SAVED_BY_1_0, used: { ...NO_HELP, partial: true } });
  const won = Game.restore({ version: 1, start: ENDGAME, turns: [["1a", "1h", "ah"]], played: 1 });
  assert.deepEqual([won.won, won.wins.length], [true, 1]);
});

test("a game saved by 1.1 opens whole, and its win is kept from then on", () => {
  const saved = {
    ...{ version: 1, start: moves({ state: ENDGAME }).state, deal: "7", numbering: "microsoft" },
    ...{ date: "2030-01-31", difficulty: "easy", rating: { verdict: "winnable", score: 3 } },
    ...{ turns: [["1a", "1h", "ah"]], played: 0, won: true, restarted: true },
    used: { ...NO_HELP, hints: 2, undos: 1 },
  };
  const wins = [{ turns: saved.turns, help: [null], used: saved.used }];
  assert.deepEqual(Game.restore(saved).save(), { ...saved, wins });
});

test("stepping to the end of someone else's moves is no win", () => {
  const turns = [["1a"], ["1h"], ["ah"]];
  const game = Game.restore({ version: 1, start: ENDGAME, turns, played: 0, used: NO_HELP });
  game.goTo(3);
  assert.deepEqual([game.position.status, reopened(game).won], ["won", false]);
});

test("a damaged save is refused", () => {
  const damages = [
    ...[{ version: 2 }, { start: null }, { start: { columns: [] } }, { turns: "6a" }],
    ...[{ turns: ["6a", "6b"] }, { turns: [["6a"], ["6b"], ["1h"]] }, { played: 4 }],
    ...[{ played: -1 }, { played: "2" }, { played: undefined }, { wins: 3 }, { wins: [null] }],
    { wins: [{ turns: [["6a"]], used: NO_HELP }] },
  ];
  const saves = damages.map((damage) => ({ ...SAVED_BY_1_0, ...damage }));
  for (const saved of [undefined, null, 7, "{}", [], ...saves]) {
    assert.throws(() => Game.restore(saved), { code: "invalid_saved_game" }, JSON.stringify(saved));
  }
});
