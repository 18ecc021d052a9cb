// Client, against the service at KINGCELL_URL, and against a stand-in for answers that go wrong.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { env } from "node:process";
import { test } from "node:test";
import { Client, Game } from "../../../web/src/client/index.ts";

const service = new Client({ address: env.KINGCELL_URL, timeout: Infinity });
const ENOUGH = { time_limit_ms: 10_000, max_positions: 20_000 };

async function standIn(context, answer, options = {}) {
  const server = createServer((_, response) => answer(response)).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return new Client({ address: `http://127.0.0.1:${server.address().port}/`, ...options });
}

test("every kind of choice gives a game that knows its origin", async () => {
  const origin = async (choice) => new Game(await service.deal(choice)).origin;
  const rules = { game: "freecell", free_cells: 5 };
  const { start, ...named } = await origin({ deal: "ms617", rules });
  assert.deepEqual(named, { deal: "617", numbering: "microsoft" });
  assert.equal(start.cells.length, 5);

  const { board, code } = await service.convert({ state: start });
  for (const choice of [{ board, rules }, { code }, { state: start }]) {
    assert.deepEqual(await origin(choice), { start });
  }
  const daily = await origin({ deal: "Daily", date: "2030-01-31", difficulty: "easy" });
  assert.deepEqual([daily.date, daily.difficulty], ["2030-01-31", daily.rating.level]);
  assert.notEqual((await origin()).deal, (await origin({ deal: "random" })).deal);
});

test("the routes that search answer", async () => {
  const body = { deal: 1, ...ENOUGH };
  const { moves } = await service.solve(body);
  assert.equal((await service.review({ ...body, moves })).status, "won");
  assert.equal((await service.analyze(body)).moves.length, 35);
  assert.equal((await service.rate(body)).verdict, "winnable");
  assert.equal((await service.games()).games[0].id, "kingcell");
});

test("a puzzle comes by its day, by its code or at random", async () => {
  const daily = await service.puzzle({ difficulty: "easy", date: "2030-01-31" });
  assert.deepEqual([daily.date, daily.difficulty], ["2030-01-31", "easy"]);
  assert.deepEqual((await service.puzzle({ code: daily.code })).state, daily.state);
  assert.match((await service.puzzle({ difficulty: "easy", daily: true })).date, /^\d{4}-/);
  const random = await service.puzzle({ game: "freecell", difficulty: "easy" });
  assert.deepEqual([random.date, random.state.rules.game], [undefined, "freecell"]);
});

test("a deal comes with its par if asked", async () => {
  const { par, lower_bound: bound, rating } = await service.deal({ deal: 2, par: true });
  assert.ok(par >= bound && bound >= 52 && rating.level);
});

test("sentences come in the client's language", async () => {
  const client = new Client({ address: service.address, lang: "es" });
  const [spanish, english] = [await client.messages(), await client.messages("en")];
  assert.deepEqual([spanish.lang, english.lang], ["es", "en"]);
  const refusal = (asked) =>
    asked.review({ deal: 1, moves: ["12"] }).catch(({ reason }) => reason.message);
  assert.notEqual(await refusal(client), await refusal(service));
  assert.equal((await client.deal({ deal: 1 })).deal, "1");
});

test("a hint is asked with the last hint's plan, unless the caller gives one", async (context) => {
  const sent = context.mock.method(globalThis, "fetch").mock;
  const { move, plan } = await service.hint({ deal: 1, ...ENOUGH });
  const game = new Game(await service.deal({ deal: 1 }));
  game.play(move, { autoplay: "none" });
  const lastPlan = () => JSON.parse(sent.calls.at(-1).arguments[1].body).plan;
  await service.hint({ state: game.position.state, ...ENOUGH });
  assert.deepEqual(lastPlan(), plan);
  await service.hint({ deal: 1, plan: [], ...ENOUGH });
  assert.deepEqual(lastPlan(), []);
});

test("a problem becomes an error with all its fields", async () => {
  await assert.rejects(service.solve({ deal: 0 }), (error) => {
    assert.deepEqual([error.code, error.status, error.retryable], ["invalid_request", 422, false]);
    return error.errors[0].pointer === "/deal";
  });
  await assert.rejects(service.review({ deal: 1, moves: ["1a", "2a"] }), (error) => {
    assert.deepEqual([error.code, error.index], ["illegal_move", 1]);
    return error.reason.code === "cell_occupied" && error.message.includes(error.reason.message);
  });
  await assert.rejects(service.deal(617), { code: "invalid_request" });
});

test("a 503 may be retried, after the time that it names", async (context) => {
  const problem = JSON.stringify({ code: "busy", detail: "Full." });
  const busy = (response) => response.writeHead(503, { "Retry-After": "3" }).end(problem);
  const expected = { code: "busy", message: "Full.", retryable: true, retryAfter: 3 };
  await assert.rejects((await standIn(context, busy)).deal(), expected);
});

test("each field of a choice is honored or refused by name", async () => {
  assert.equal((await service.deal({ date: "2030-01-31" })).date, "2030-01-31");
  for (const [choice, pointer] of [
    [{ deal: 1, difficulty: "easy" }, "/difficulty"],
    [{ deal: 1, date: "2030-01-31" }, "/date"],
    [{ deal: "daily", numbering: "pysol" }, "/numbering"],
    [{ dael: 1 }, "/dael"],
  ]) {
    await assert.rejects(service.deal(choice), ({ errors }) => errors[0].pointer === pointer);
  }
});

test("a key and a language go with every call", async (context) => {
  const seen = [];
  const note = (response) => {
    seen.push([response.req.url, response.req.headers.authorization]);
    response.end('{"games": [], "limits": {}, "verdict": "unknown", "moves": []}');
  };
  const client = await standIn(context, note, { key: "secret\n", lang: "es" });
  await client.games();
  await client.solve({ deal: 1 });
  client.key = client.lang = undefined;
  await client.games();
  assert.deepEqual(seen, [
    ["/v1/games?lang=es", "Bearer secret"],
    ["/v1/solve?lang=es", "Bearer secret"],
    ["/v1/games", undefined],
  ]);
});

test("a client works through a proxy, as in Vue's ref()", async () => {
  assert.equal((await new Proxy(service, {}).hint({ deal: 1, ...ENOUGH })).verdict, "winnable");
});

test("an answer that is not the service's is a clear error", async (context) => {
  const bodies = ["<h1>Sign in to use this network</h1>", "", "null", "[]", '{"status": "ok"}'];
  for (const [status, body] of [200, 502].flatMap((each) => bodies.map((text) => [each, text]))) {
    const client = await standIn(context, (response) => response.writeHead(status).end(body));
    for (const method of ["deal", "hint", "solve", "analyze", "review", "rate", "convert"]) {
      const expected = { code: "unreachable", message: /not as KingCell does/, status };
      await assert.rejects(client[method]({ deal: 1 }), expected);
    }
  }
});

test("a cut connection, and an answer that never ends, are unreachable", async (context) => {
  const cut = await standIn(context, (response) => response.destroy());
  await assert.rejects(cut.deal(), { code: "unreachable", retryable: true });
  const stalled = await standIn(context, (response) => response.write("{"), { timeout: 20 });
  await assert.rejects(stalled.deal(), { code: "unreachable", message: /within 20 ms/ });
});

test("a cancelled call rejects with the signal's reason", async (context) => {
  const cancel = new AbortController();
  const client = await standIn(context, () => cancel.abort(new Error("Enough.")));
  for (const when of ["during the call", "before it"]) {
    await assert.rejects(client.solve({}, { signal: cancel.signal }), { message: "Enough." }, when);
  }
});

test("a setting that can't work is refused by name", async () => {
  for (const [name, value] of [
    ["address", undefined],
    ["address", "localhost:8000"],
    ["key", "one\ntwo"],
    ["timeout", 0],
    ["timeout", "soon"],
  ]) {
    const client = new Client({ address: service.address, [name]: value });
    await assert.rejects(client.games(), { name: "KingCellError", message: new RegExp(name) });
  }
});
