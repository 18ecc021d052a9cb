import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { computed, ref } from "../../../web/node_modules/vue/index.mjs";
import * as client from "../../../web/src/client/index.ts";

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
  assert.notEqual(new Game({ state }).start.columns[0], state.columns[0]);
  assert.ok(!Object.isFrozen(state.columns[0]));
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
  assert.deepEqual([game.restart(), game.used.undos, game.undone], [false, 2, game.turns.flat()]);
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
    ...[{ time_ms: -1 }, { time_ms: "4" }, { earlier_attempts: [{ turns: [["1h"]], played: 1 }] }],
    ...[{ later_attempts: 3 }, { puzzle: { moves_allowed: 1, theme: {}, solution: ["6a"] } }],
  ];
  const saves = damages.map((damage) => ({ ...SAVED_BY_1_0, ...damage }));
  for (const saved of [undefined, null, 7, "{}", [], ...saves]) {
    assert.throws(() => Game.restore(saved), { code: "invalid_saved_game" }, JSON.stringify(saved));
  }
});

test("a game saved with help and wins opens whole", () => {
  const [turns, help] = [[["1a", "1h", "ah"]], ["hint"]];
  const review = { par: 3, proved: true, costs: [], lessons: [] };
  const saved = {
    ...{ version: 1, start: moves({ state: ENDGAME }).state, turns, played: 1, help, won: true },
    ...{ used: NO_HELP, wins: [{ turns, help, used: NO_HELP, review }] },
  };
  assert.deepEqual(Game.restore(saved).save(), saved);
});

test("one undo takes back a restart, even after other moves and a reload", () => {
  let game = new Game({ state: DEAL_1 });
  game.play("6a", { help: "hint" });
  game.play("6b");
  const first = game.record;
  game.restart();
  game.play("72");
  game = reopened(game);
  assert.deepEqual([game.undo(), game.played, game.canUndo], [true, 0, true]);
  assert.deepEqual([game.undo(), game.record, game.help], [true, first, ["hint", null]]);

  game = reopened(game);
  while (game.undo());
  while (game.redo());
  assert.deepEqual([game.record, game.canRedo], [["72"], false]);
});

test("undoing the restart of a won game leaves it won, and not restarted", () => {
  const game = new Game({ state: ENDGAME });
  game.play("1a");
  game.restart();
  game.undo();
  assert.deepEqual([game.position.status, game.restarted], ["won", false]);
});

test("nothing that a game hands out can change it under its record", () => {
  const game = new Game({ state: DEAL_1 });
  game.play("6a");
  for (const change of [
    () => game.position.state.columns[0].reverse(),
    () => (game.position.state = DEAL_1),
    () => (game.start.cells[0] = "AS"),
    () => game.turns[0].push("6b"),
    () => game.help.pop(),
  ]) {
    assert.throws(change, TypeError);
  }
  assert.deepEqual(game.position.state, after(["6a"]));
});

test("a game in Vue's ref() plays, and what is computed from it follows", () => {
  const game = ref(new Game({ state: DEAL_1 }));
  const cell = computed(() => game.value.position.state.cells[0]);
  assert.equal(cell.value, null);
  game.value.play("6a");
  assert.equal(cell.value, "3D");
  game.value.restart();
  assert.equal(cell.value, null);
  game.value.undo();
  assert.deepEqual([cell.value, reopened(game.value).record], ["3D", ["6a"]]);
});

test("a puzzle is won only within its moves, of which those to a foundation are free", () => {
  const { applied: solution } = apply({ state: ENDGAME, moves: ["1a"], autoplay: "safe" });
  const theme = { code: "move_king", message: "", params: {}, cards: [] };
  const answer = { state: ENDGAME, moves_allowed: 1, difficulty: "easy", theme, solution };
  const game = reopened(new Game(answer));
  assert.deepEqual(game.save().puzzle.solution, ["1a", "1h", "ah"]);
  game.play(["1a", "ab", "1h", "bh"], { autoplay: "none" });
  assert.deepEqual([game.position.status, game.movesLeft, game.won], ["won", -1, false]);
  game.restart();
  game.play("1b");
  assert.deepEqual([game.movesLeft, game.won], [0, true]);
});
