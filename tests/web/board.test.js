import assert from "node:assert/strict";
import { test } from "node:test";
import { restOf } from "../../web/src/board/coach/hints.ts";
import { isOutOfReach } from "../../web/src/board/coach/puzzle.ts";
import { clockFace } from "../../web/src/board/play/clock.ts";
import { isOwn, overPar } from "../../web/src/board/play/score.ts";
import { Game } from "../../web/src/client/index.ts";

const used = { hints: 0, checks: 0, undos: 0, solution_steps: 0 };
const costs = [0, 2].map((index) => ({ index, cost: 1 }));
const WIN = {
  ...{ turns: [["1a"], ["2a", "2h"], ["3h"]], help: [null, null, null], used },
  review: { par: 2, proved: true, costs },
};
const state = {
  columns: [["QS", "KS"], ["QH", "KH"], [], [], [], [], [], []],
  foundations: { C: 13, D: 13, H: 11, S: 11 },
};
const SOLUTION = "1a 1h ah 2a 2h ah".split(" ");

test("a win is the player's own if they chose most of its moves, unseen", () => {
  const turns = "1a 2b 3c ah bh ch 1h 2h 3h".split(" ").map((move) => [move]);
  const own = (help, steps = 0) => isOwn({ turns, help, used: { ...used, solution_steps: steps } });
  assert.ok(own([]) && own(["hint"]));
  assert.ok(!own(["hint", "record"]), "cards sent home by hand don't outweigh the help");
  assert.ok(!own([], 2), "steps that were seen are help, even if they were taken back");
  assert.ok(!isOwn({ turns, used: { ...used, hints: 2 } }), "and so are hints");
  assert.ok(own([null, null, null, ...Array(6).fill("solution")], 6), "help only to go home");
  assert.ok(isOwn({ turns: [["1h"]], used }) && !isOwn({ turns: [["1h"]], help: ["hint"], used }));
});

test("a saved game keeps the wins that hints gave, unless they are damaged", () => {
  const saved = new Game({ state }).save();
  const reopened = (hinted) => Game.restore({ ...saved, hinted }).save().hinted;
  const sound = { latest: SOLUTION, shortest: SOLUTION };
  assert.deepEqual(reopened(sound), sound);
  for (const latest of [undefined, "1a", ["1a"], ["1h"], [7]]) {
    assert.equal(reopened({ ...sound, latest }), undefined);
  }
});

test("over par leaves out what autoplay cost, and all that says nothing of skill", () => {
  assert.equal(overPar(WIN), 1);
  for (const change of [
    ...[{ help: [null, "hint", null] }, { used: { ...used, solution_steps: 1 } }],
    ...[{ review: undefined }, { review: { ...WIN.review, proved: false } }],
  ]) {
    assert.equal(overPar({ ...WIN, ...change }), undefined);
  }
});

test("the rest of a win follows the game through other cells and autoplay, until it strays", () => {
  const rest = (moves, autoplay) => {
    const game = new Game({ state });
    game.play(moves, { autoplay });
    return restOf(SOLUTION, game)?.map(({ notation }) => notation);
  };
  assert.deepEqual(rest(["1c"], "none"), ["1h", "ch", "2a", "2h", "ah"]);
  assert.deepEqual(rest(["1c"], "safe"), ["2a", "2h", "ah"]);
  assert.equal(rest(["2c"], "safe"), undefined);
});

test("with no moves left, a puzzle is in reach while its cards can all go home", () => {
  const outOfReach = (moves) => {
    const game = new Game({ state, moves_allowed: 2, theme: {}, solution: SOLUTION });
    game.play(moves, { autoplay: "none" });
    return isOutOfReach(game);
  };
  const tries = [["1a"], ["1a", "2b"], ["1a", "a3"], ["1a", "2b", "a3"]];
  assert.deepEqual(tries.map(outOfReach), [false, false, true, true]);
});

test("the clock shows hours only when it has them", () => {
  assert.deepEqual([999, 247_000, 3_847_000].map(clockFace), ["0:00", "4:07", "1:04:07"]);
});
