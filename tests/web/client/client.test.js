// Client, against the service at KINGCELL_URL, and against a stand-in for answers that go wrong.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { env } from "node:process";
import { test } from "node:test";
import { Client, Game } from "../../../web/src/client/index.js";

const service = new Client({ address: env.KINGCELL_URL, timeout: 60_000 });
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

test("a 503 is retryable unless it says otherwise", async (context) => {
  for (const [said, retryable] of [
    [undefined, true],
    [false, false],
  ]) {
    const problem = JSON.stringify({ code: "busy", detail: "Full.", retryable: said });
    const client = await standIn(context, (response) => response.writeHead(503).end(problem));
    await assert.rejects(client.deal(), { code: "busy", message: "Full.", retryable });
  }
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

test("a client that no service served asks for an address", async () => {
  await assert.rejects(new Client().deal(), { name: "TypeError", message: /address/ });
});
