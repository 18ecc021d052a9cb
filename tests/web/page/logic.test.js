// The page's modules that need no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { RULE_VALUES } from "../../../web/src/client/input.ts";
import { addressOf, choiceAt, dailyDate } from "../../../web/src/page/addresses.ts";
import { sortPasted } from "../../../web/src/page/dialogs/pasted.ts";
import { statistics } from "../../../web/src/page/dialogs/statistics.ts";
import catalogs from "../../../web/src/page/words/*.json";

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
    "?deal=5": ["?DEAL=5"],
    "?deal=daily&date=2026-12-01": ["?date=2026-12-01"],
    [`?code=${CODE}&deal=puzzle`]: [`?Deal=Puzzle&Code=${CODE}`],
    [`?code=${CODE}#record=1a+2b`]: [`?code=${CODE}&deal=3#record=1a%202b`],
  };
  for (const [address, others] of Object.entries(spellings)) {
    for (const spelling of [address, ...others])
      assert.equal(addressOf(choiceAt(spelling)), address);
  }
  assert.equal(choiceAt("https://a.example/?fbclid=1"), undefined);
  assert.equal(choiceAt("?deal=puzzle&date=Today").date, dailyDate());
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
    ["link", "?deal=617", `On 12 March, you wrote:\n> ${site}?deal=617`],
    ["link", "?deal=617", `Sent: Tue, 12 Mar 2030 at 11:15\n${site}?deal=617\nTook me 25 minutes`],
    ["record", "?deal=617", `On 12 March, you wrote:\n> ${site}?deal=617\n> 1. 2-6`],
    ["record", "?deal=10%2C913", "Game 10,913\n26 76"],
    ["record", "?deal=10913", "Solution to FreeCell #10913\n26 76", "freecell"],
    ["record", "?deal=10913", "FreeCell deal 10913:\n26 76", "freecell"],
    ["record", "?deal=5", "Seahaven Towers 5\n26 76", "seahaven_towers"],
    ["record", "?", "From FreeCell Pro\n26 76"],
    ["number", "?deal=11%2C982", "#11,982"],
    ["number", "?deal=617", "deal 617"],
    ["number", "?deal=617", "Game #617"],
    ["number", "?deal=617", "Baker's Game 617", "bakers_game"],
    ["board", "?", "Foundations: H-T C-K D-K S-K\nColumn 1: JH QH\nColumn 2: KH"],
    ["board", "?", "Foundations: H-T C-K D-K S-K\nFree cells: -\nFreecell: -\n1: JH QH\n2: KH"],
    ["board", "?", "JD KD 2S 4C 3S 6D 6S\n2D KC KS 5C TD 8S 9C"],
    ["board", "?", "Deal 12\nj♦\ufe0f 10♠ 2♣"],
    ["board", "?", "Foundations: H-J C-K D-K S-K\nFreecells:\n: QH KH\n:\n"],
    ["board", "?", "Foundations: H-Q C-K D-K S-K\n: KH"],
    ["board", "?", "🂾 🂽\n🃍🃎"],
    ["board", "?", '{"tableau piles": [["10H"]]}'],
    ["unknown", "?", "Have you seen https://news.example/?page=2 yet?"],
    ["unknown", "?", " "],
  ];
  for (const [kind, address, text, game] of cases) {
    test(`${kind}: ${JSON.stringify(text)}`, () => {
      const sorted = sortPasted(text);
      assert.deepEqual([sorted.kind, addressOf(sorted.choice)], [kind, address]);
      assert.equal(sorted.rules?.game, game);
    });
  }

  test("a record keeps its line numbers when its link is taken out", () => {
    assert.equal(sortPasted(`Hi\n# Start: ${site}?deal=2\n1a`).record, "Hi\n\n1a");
  });
});

test("statistics count only the player's own play", () => {
  const win = (over, helped = 0, proved = true) => ({
    turns: Array(80).fill(["1a"]),
    help: Array(80)
      .fill(null)
      .fill("solution", 80 - helped),
    used: { ...NO_HELP, solution_steps: helped },
    review: { par: 80 - over, proved, costs: [{ index: 0, cost: over, proved }], lessons: [] },
  });
  const game = (...wins) => ({ ...SAVED_BY_1_0, used: NO_HELP, won: wins.length > 0, wins });
  const daily = (daysAgo, more, ...wins) => {
    const date = dailyDate(daysAgo);
    return [`?deal=daily&date=${date}${more}`, { ...game(...wins), date }];
  };
  const entries = [
    daily(0, "", win(0, 74)),
    daily(1, "&difficulty=easy", win(10)),
    daily(1, "&difficulty=hard", win(5)),
    daily(2, "&own=1", win(0, 0, false)),
    daily(3, "&game=bath", win(3, 1)),
    daily(4, ""),
    daily(5, "", win(0, 1)),
    ["?deal=puzzle", { ...game(win(0)), date: dailyDate(4), puzzle: {} }],
    ["?deal=1#record=1a", game()],
    ["?deal=2", { ...game(), turns: [] }],
    ["?deal=3", SAVED_BY_1_0],
  ].map(([address, saved]) => ({ address, game: saved }));
  const expected = { played: 8, won: 5, helped: 1, streak: 3, over_par: 7.5, puzzles: 1 };
  assert.deepEqual(statistics(entries), expected);
  entries[0].game.wins.push(win(0));
  assert.equal(statistics(entries).streak, 4);
  assert.equal(statistics([]).over_par, undefined);
});

describe("words", () => {
  const blanks = (entry) => [...new Set(JSON.stringify(entry).match(/\{\w+\}/g))].sort();

  test("each language has every entry, with the same blanks", () => {
    const shape = (catalog) => Object.entries(catalog).map(([key, entry]) => [key, blanks(entry)]);
    assert.ok(catalogs.es);
    for (const catalog of Object.values(catalogs))
      assert.deepEqual(shape(catalog), shape(catalogs.en));
  });

  test("every key that the page names, and every value of a rule, has an entry", () => {
    const scripts = readdirSync(new URL("page", WEB), { recursive: true }).map((f) => `page/${f}`);
    const files = ["page/index.html", ...scripts.filter((name) => name.endsWith(".ts"))];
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
      keys.filter((key) => !(key in catalogs.en)),
      [],
    );
  });
});
