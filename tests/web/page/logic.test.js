// The page's modules that need no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { beforeEach, describe, test } from "node:test";
import { RULE_VALUES } from "../../../web/src/client/input.js";
import { addressOf, choiceAt, dailyDate } from "../../../web/src/page/addresses.js";
import { sortPasted } from "../../../web/src/page/dialogs/pasted.js";
import { statistics } from "../../../web/src/page/dialogs/statistics.js";
import * as library from "../../../web/src/page/library.js";
import { migrate } from "../../../web/src/page/migration.js";
import { ownChoice } from "../../../web/src/page/settings.js";
import { ENGLISH } from "../../../web/src/page/words/en.js";
import { SPANISH } from "../../../web/src/page/words/es.js";

const WEB = new URL("../../../web/src/", import.meta.url);
const SAVED_BY_1_0 = JSON.parse(readFileSync(new URL("../saved-game-v1.json", import.meta.url)));
const NO_HELP = { hints: 0, checks: 0, undos: 0, solution_steps: 0 };
const CODE = "1KL04lLYxvkj0iy0ImMKJ0VZzXWw0000cUhl3";

test("every spelling of an address comes down to the one that 1.1 stored its game under", () => {
  const spellings = {
    "?deal=1": ["?game=KingCell&free_cells=4&deal=1&numbering=Microsoft&utm_source=x#top"],
    "?deal=7&numbering=pysol&game=freecell": [
      "https://a.example/?game=FreeCell&deal=7&numbering=pysol",
    ],
    "?deal=winnable&game=bakers_game": ["?game=Baker's Game", "?game=bakers-game&build=suit"],
    "?deal=daily&date=2030-01-31&difficulty=easy": ["?deal=Daily&difficulty=Easy&date=2030-01-31"],
    "?deal=5&game=bath&run_limit=single&take_back=true&free_cells=8&build=suit&empty_column=any&column_count=6":
      [
        "?column_count=6&empty_column=any&build=suit&free_cells=8&take_back=True&run_limit=single&game=bath&deal=5",
      ],
    [`?code=${CODE}#record=1a+2b`]: [`?code=${CODE}&deal=3#record=1a%202b`],
  };
  for (const [address, others] of Object.entries(spellings)) {
    for (const spelling of [address, ...others])
      assert.equal(addressOf(choiceAt(spelling)), address);
  }
  assert.equal(choiceAt("https://a.example/?fbclid=1"), undefined);
});

describe("pasted text", () => {
  const site = "https://cards.example/solitaire/kingcell/";
  const moves = Array(30).fill("1a+a1").join("+");
  const wrapped = (text) => text.match(/.{1,72}/g).join("\r\n");
  const cases = [
    ["link", "?deal=617&game=freecell", `Try this: ${site}?deal=617&amp;game=freecell.`],
    ["link", "?deal=617", `> # Start: <${site}?deal=617>\n> # Dialect: standard\n`],
    ["link", `?code=${CODE}`, `[a position](${site}?code=${CODE})`],
    ["link", `?code=${CODE}`, `${site}v1/positions/${CODE}.svg`],
    ["link", `?code=${CODE}`, wrapped(`<${site}?code=${CODE}>`)],
    ["link", `?deal=1#record=${moves}`, wrapped(`${site}?deal=1#record=${moves}`)],
    ["record", "?deal=2&game=bath", `> # Start: <${site}?deal=2&game=bath>\r\n> 1a 2b\r\n`],
    ["record", "?deal=2&game=seahaven_towers", `# Start: ${site}?deal=2&game=seahaven_towers\n1a`],
    ["record", "?deal=10913", "Game #10913\n26 76 72 72 5a"],
    ["record", "?deal=8530039650", "#8530039650 Attempt: 1 (FCPro - Solved)\n26 76"],
    ["record", "?", "1A D1 34 2c 3h"],
    ["record", "?", "1. 2-6\n2. 7->6"],
    ["record", "?", ": JD KD 2S\n: KC KS TD\n\nMove a card from stack 0 to freecell 0"],
    ["code", `?code=${CODE}`, `  ${CODE}\n`],
    ["number", "?deal=%2311%2C982", "#11,982"],
    ["board", "?", "JD KD 2S 4C 3S 6D 6S\n2D KC KS 5C TD 8S 9C"],
    ["board", "?", "Deal 12\nj♦\ufe0f 10♠ 2♣"],
    ["board", "?", "Foundations: H-J C-K D-K S-K\nFreecells:\n: QH KH\n:\n"],
    ["board", "?", "Foundations: H-Q C-K D-K S-K\n: KH"],
    ["board", "?", "🂾 🂽\n🃍🃎"],
    ["board", "?", '{"tableau piles": [["10H"]]}'],
    ["unknown", "?", "Have you seen https://news.example/?page=2 yet?"],
    ["unknown", "?", " "],
  ];
  for (const [kind, address, text] of cases) {
    test(`${kind}: ${JSON.stringify(text)}`, () => {
      const sorted = sortPasted(text);
      assert.deepEqual([sorted.kind, addressOf(sorted.choice)], [kind, address]);
    });
  }

  test("a record keeps its line numbers when its link is taken out", () => {
    assert.equal(sortPasted(`Hi\n# Start: ${site}?deal=2\n1a`).record, "Hi\n\n1a");
  });
});

test("statistics", () => {
  const game = (won, win) => ({ turns: [["1a"]], used: NO_HELP, won, wins: win && [win] });
  const win = (par, used = NO_HELP) => ({ turns: [Array(80).fill("1a")], used, review: { par } });
  const daily = (daysAgo, more = "") => `?deal=daily&date=${dailyDate(daysAgo)}${more}`;
  const entries = Object.entries({
    [daily(0)]: game(false),
    [daily(1, "&difficulty=easy")]: game(true, win(70)),
    [daily(1, "&difficulty=hard")]: game(true, win(75)),
    [daily(2, "&game=bath")]: game(true, win(80, { solution_steps: 80 })),
    [daily(3, "&own=1")]: game(true),
    [daily(4)]: game(true),
    "?deal=1#record=1a": game(false),
    "?deal=2": { ...game(false), turns: [] },
    "?deal=3": SAVED_BY_1_0,
  }).map(([address, saved]) => ({ address, game: saved }));
  assert.deepEqual(statistics(entries), { played: 7, won: 5, streak: 2, overPar: 7.5 });
  entries[0].game.won = true;
  assert.equal(statistics(entries).streak, 3);
  assert.deepEqual(statistics([]), { played: 0, won: 0, streak: 0, overPar: undefined });
});

describe("storage", () => {
  let room;
  const store = (name, value) => localStorage.setItem(`kingcell.${name}`, JSON.stringify(value));
  const stored = (name) => JSON.parse(localStorage.getItem(`kingcell.${name}`));
  const games = () => Object.fromEntries(library.savedGames().map((e) => [e.address, e.game]));

  beforeEach(() => {
    room = Infinity;
    globalThis.localStorage = Object.create({
      getItem: (key) => localStorage[key] ?? null,
      removeItem: (key) => delete localStorage[key],
      setItem(key, text) {
        const size = () => JSON.stringify({ ...localStorage, [key]: text }).length;
        if (room < Infinity && size() > room) throw new Error("Full.");
        localStorage[key] = text;
      },
    });
  });

  test("the game of 1.0 joins the library beside any that has its address", () => {
    const other = { ...SAVED_BY_1_0, turns: [["1a"]], played: 1 };
    const custom = JSON.parse(JSON.stringify({ ...other, deal: undefined, numbering: undefined }));
    for (const game of [SAVED_BY_1_0, other, custom]) {
      store("game", game);
      migrate();
    }
    assert.deepEqual(games(), {
      "?deal=1": SAVED_BY_1_0,
      "?deal=1&own=1": other,
      "?own=1": custom,
    });
    assert.deepEqual([stored("game"), stored("last")], [null, "?own=1"]);
  });

  test("moves that 1.1 saved over a record become a game of their own", () => {
    const stepped = { ...SAVED_BY_1_0, turns: [["1a"], ["2b"]], played: 1 };
    store("games.?deal=1#record=1a+2b", { at: 1, game: stepped });
    store("games.?deal=1#record=72", { at: 2, game: SAVED_BY_1_0 });
    store("last", "?deal=1#record=72");
    migrate();
    assert.deepEqual(games(), { "?deal=1#record=1a+2b": stepped, "?deal=1&own=1": SAVED_BY_1_0 });
    assert.equal(stored("last"), "?deal=1&own=1");
  });

  test("the rules of 1.1's last game become the player's own, once", () => {
    const under = (game) => ({ game: { ...SAVED_BY_1_0, start: { rules: { game } } } });
    for (const game of ["freecell", "bath"]) {
      store(`games.?deal=1&game=${game}`, under(game));
      store("last", `?deal=1&game=${game}`);
      migrate();
      assert.deepEqual(ownChoice().rules, { game: "freecell" });
    }
  });

  test("a thousand games are no limit, and when storage is full only old reports go", () => {
    const won = {
      ...SAVED_BY_1_0,
      wins: [{ turns: [], review: { par: 70, more: "x".repeat(999) } }],
    };
    for (let deal = 1; deal <= 1100; deal += 1)
      store(`games.?deal=${deal}`, { at: deal, game: won });
    room = JSON.stringify(localStorage).length;
    assert.ok(library.save({ address: "?deal=9999", game: SAVED_BY_1_0 }));
    const kept = games();
    assert.equal(Object.keys(kept).length, 1101);
    assert.deepEqual([kept["?deal=1"].wins, kept["?deal=1100"]], [[{ turns: [] }], won]);
  });

  // Last, since the game stays in the library's memory.
  test("a game of 1.0 that there is no room to move stays where it was", () => {
    store("game", SAVED_BY_1_0);
    room = JSON.stringify(localStorage).length + 50;
    migrate();
    migrate();
    assert.deepEqual([stored("game"), games()], [SAVED_BY_1_0, { "?deal=1": SAVED_BY_1_0 }]);
  });
});

describe("words", () => {
  const blanks = (entry) => [...new Set(JSON.stringify(entry).match(/\{\w+\}/g))].sort();

  test("Spanish has every entry, with the same blanks", () => {
    const shape = (catalog) => Object.entries(catalog).map(([key, entry]) => [key, blanks(entry)]);
    assert.deepEqual(shape(SPANISH), shape(ENGLISH));
  });

  test("every key that the page names, and every value of a rule, has an entry", () => {
    const scripts = readdirSync(new URL("page", WEB), { recursive: true }).map((f) => `page/${f}`);
    const files = ["page/index.html", ...scripts.filter((name) => name.endsWith(".js"))];
    const source = files.map((name) => readFileSync(new URL(name, WEB), "utf8")).join();
    const uses = source.matchAll(/(?:data-(?:say|title|label)=|\b(?:say|phrase)\()"([\w.]+)"/g);
    const keys = [...uses].map(([, key]) => key).filter((key) => !key.startsWith("error."));
    for (const name of ["build", "empty_column", "run_limit"]) {
      const kinds = [name, `house.${name}`, `rule.${name}`];
      keys.push(...kinds.flatMap((kind) => RULE_VALUES[name].map((value) => `${kind}.${value}`)));
    }
    keys.push(...RULE_VALUES.game.flatMap((game) => [`game.${game}`, `about.${game}`]));
    assert.ok(keys.length > 150);
    assert.deepEqual(
      keys.filter((key) => !(key in ENGLISH)),
      [],
    );
  });
});
