// The store, and the page's modules that keep things in it.

import assert from "node:assert/strict";
import { beforeEach, describe, test } from "node:test";
import { Game, KingCellError } from "../../../web/src/client/index.ts";
import { fillHand, takeFromHand } from "../../../web/src/page/hand.ts";
import { exportGames, importGames, savedGames } from "../../../web/src/page/library.ts";
import { migrate } from "../../../web/src/page/migration.ts";
import { ownChoice } from "../../../web/src/page/settings.ts";
import { gameAt, isAllSaved, saveWaiting, Slot } from "../../../web/src/store/games.ts";
import { emptyStorage, leaveRoom, store, stored, storedBy } from "./storage.js";

const FIXTURES = new URL("../stored/", import.meta.url);
const { game: OLDEST } = storedBy("1.0", FIXTURES);
const KEY = "games.?deal=1";

/** Deal 1, after these moves. */
function played(moves) {
  const game = new Game({ ...OLDEST, state: OLDEST.start });
  for (const move of moves.match(/\w+/g) ?? []) game.play(move, { autoplay: "none" });
  return game.save();
}

const games = () => Object.fromEntries(savedGames().map(({ address, game }) => [address, game]));
const moves = () =>
  Object.fromEntries(savedGames().map(({ address, game }) => [address, game.turns.join(" ")]));

beforeEach(emptyStorage);

describe("the rule", () => {
  test("a table may change the game that it has seen, whatever its clock and reports", () => {
    const slot = new Slot(KEY);
    slot.keep(played("1a 2b"));
    store(KEY, { at: 1, game: { ...stored(KEY).game, time_ms: 5000 } });
    slot.keep(played("3a"));
    assert.deepEqual(moves(), { "?deal=1": "3a" });
  });

  test("a table that has fallen behind makes no further game of its clock alone", () => {
    const slot = new Slot(KEY);
    slot.keep(played("1a"));
    new Slot(KEY).keep(played("1a 2b"));
    slot.keep({ ...played("1a"), time_ms: 5000 });
    assert.deepEqual(moves(), { "?deal=1": "1a 2b" });
  });

  test("any other game replaces one only if it has all of its moves", () => {
    const keep = (text) => new Slot(KEY).keep(played(text));
    for (const text of ["", "1a", "1a 2b", "1a", "3a"]) keep(text);
    assert.deepEqual(moves(), { "?deal=1": "1a 2b", "?deal=1&own=1": "1a", "?deal=1&own=2": "3a" });
  });

  test("the moves before a restart count, and so do those of a game that can't be read", () => {
    const restarted = Game.restore(played("1a 2b"));
    restarted.restart();
    restarted.play("3a", { autoplay: "none" });
    for (const game of [restarted.save(), { version: 2 }, { version: 1, turns: 7 }]) {
      store(KEY, { at: 1, game });
      new Slot(KEY).keep(played("3a 4b"));
      assert.deepEqual(stored(KEY).game, game);
    }
  });
});

describe("full storage", () => {
  test("a thousand games are no limit, and only old reports and unplayed deals go", () => {
    const wins = [{ turns: [], review: { par: 70, more: "x".repeat(999) } }];
    store("board.unplayed", { at: 0, game: played("") });
    for (let at = 1; at <= 1100; at += 1)
      store(`games.?deal=${at}`, { at, game: { ...OLDEST, wins } });
    leaveRoom(0);
    new Slot("games.?deal=9999").keep(OLDEST);
    const kept = games();
    assert.deepEqual([isAllSaved(), Object.keys(kept).length], [true, 1101]);
    assert.deepEqual([kept["?deal=1"].wins, kept["?deal=1100"].wins], [[{ turns: [] }], wins]);
    assert.equal(stored("board.unplayed"), null);
  });

  test("a game waits, and is stored with the next once there is room", () => {
    leaveRoom(0);
    new Slot(KEY).keep(played("1a"));
    assert.deepEqual([isAllSaved(), stored(KEY), gameAt(KEY)], [false, null, played("1a")]);
    leaveRoom(Infinity);
    new Slot("games.?deal=2").keep(played("2a"));
    assert.deepEqual([isAllSaved(), stored(KEY).game], [true, played("1a")]);
  });

  test("a game that waited does not replace what another tab has stored since", () => {
    leaveRoom(0);
    new Slot(KEY).keep(played("1a"));
    leaveRoom(Infinity);
    store(KEY, { at: 1, game: played("2a") });
    saveWaiting();
    assert.deepEqual(moves(), { "?deal=1": "2a", "?deal=1&own=1": "1a" });
  });
});

describe("what earlier releases stored", () => {
  for (const release of ["1.0", "1.1", "1.2"]) {
    test(`each game of ${release} is listed, and opens with all that it had`, () => {
      const items = storedBy(release, FIXTURES);
      for (const [name, value] of Object.entries(items)) store(name, value);
      migrate();
      const before = Object.entries(items).filter(([name]) => name.startsWith("game"));
      const expected = before.map(([, value]) => value.game ?? value);
      assert.deepEqual(new Set(Object.values(games())), new Set(expected));
      for (const game of expected) {
        const opened = Game.restore(game).save();
        for (const field in game) assert.deepEqual(opened[field], game[field], field);
      }
      assert.equal(stored("last"), release === "1.0" ? "?deal=1" : "?deal=1&own=1");
    });
  }

  test("a single game joins the others beside any that has its address", () => {
    const custom = { ...played("2a"), deal: undefined };
    for (const game of [played("3a"), played("1a"), custom]) {
      store("game", game);
      migrate();
    }
    assert.deepEqual(moves(), { "?deal=1": "3a", "?deal=1&own=1": "1a", "?own=1": "2a" });
    assert.deepEqual([stored("game"), stored("last")], [null, "?own=1"]);
  });

  test("a game that there is no room to move stays where it was", () => {
    store("game", OLDEST);
    leaveRoom(50);
    migrate();
    migrate();
    assert.deepEqual([stored("game"), games()], [OLDEST, { "?deal=1": OLDEST }]);
  });

  test("a record that was only stepped through stays a record", () => {
    store("games.?deal=1#record=1a+2b", { at: 1, game: { ...played("1a 2b"), played: 1 } });
    migrate();
    assert.deepEqual(moves(), { "?deal=1#record=1a+2b": "1a 2b" });
  });

  test("the rules of the last game become the player's own, once", () => {
    for (const game of ["freecell", "bath"]) {
      store(`games.?deal=1&game=${game}`, { game: { ...OLDEST, start: { rules: { game } } } });
      store("last", `?deal=1&game=${game}`);
      migrate();
      assert.deepEqual(ownChoice().rules, { game: "freecell" });
    }
  });
});

describe("export and import", () => {
  const keepAll = (texts) =>
    texts.forEach((text, at) => text && store(`games.?deal=${at}`, { at, game: played(text) }));

  test("an import adds, extends or goes beside, and a second one changes nothing", () => {
    keepAll(["", "1a 2b", "1a", "3a", "4a"]);
    const file = exportGames();
    emptyStorage();
    keepAll(["", "1a", "1a 2b", "5a", "", "6a"]);
    for (let time = 0; time < 2; time += 1) {
      assert.deepEqual(importGames(file), { count: 4, unread: 0 });
      assert.deepEqual(moves(), {
        "?deal=1": "1a 2b",
        "?deal=2": "1a 2b",
        "?deal=3": "5a",
        "?deal=3&own=1": "3a",
        "?deal=4": "4a",
        "?deal=5": "6a",
      });
    }
  });

  test("a game that could not be stored is exported too", () => {
    leaveRoom(0);
    new Slot(KEY).keep(played("1a"));
    assert.deepEqual(JSON.parse(exportGames()).games["?deal=1"].game, played("1a"));
  });

  test("what is not a game is counted, and what is not such a file is refused", () => {
    const damaged = {
      "?deal=1": null,
      "?deal=2": { game: { ...OLDEST, wins: 7 } },
      "?deal=3": { game: { ...OLDEST, difficulty: "brutal" } },
      "?deal=4": { game: { ...OLDEST, turns: [["1h"]] } },
      x: { game: OLDEST },
    };
    const text = JSON.stringify({ kingcell_games: 1, games: damaged });
    assert.deepEqual(importGames(text), { count: 0, unread: 5 });
    for (const other of ["", "null", "{}", '{"kingcell_games": 2, "games": {}}']) {
      assert.equal(importGames(other), undefined);
    }
    assert.deepEqual(Object.keys(localStorage), []);
  });
});

test("the hand holds three games of the player's choice, and each is dealt once", async () => {
  globalThis.navigator ??= {};
  const [easy, hard] = ["easy", "hard"].map((difficulty) => ({ deal: "winnable", difficulty }));
  let dealt = 0;
  const deal = async () => ({ address: `?deal=${(dealt += 1)}`, game: played("") });
  await fillHand([easy], () => Promise.reject(new KingCellError("unreachable", "")));
  await fillHand([easy], deal);
  assert.deepEqual([takeFromHand(hard), takeFromHand(easy).address], [undefined, "?deal=1"]);
  await fillHand([easy], deal);
  const taken = [1, 2, 3, 4].map(() => takeFromHand(easy)?.address);
  assert.deepEqual(taken, ["?deal=2", "?deal=3", "?deal=4", undefined]);
});
