// The dialog with the player's statistics, the week's daily deals, and every saved game.

import type { Navigation } from "../navigation.js";
import type { Choice, Entry } from "../types.js";
import { countedMoves } from "../../client/game.js";
import { create } from "../../shared/browser.js";
import { addressOf, choiceAt, dailyDate, dailyOf, isRecord, startAt } from "../addresses.js";
import { savedGames } from "../library.js";
import { entryName, gameName, rulesToName } from "../names.js";
import { ownChoice } from "../settings.js";
import { language, say } from "../words/language.js";
import { Dialog } from "./dialog.js";
import { outcome, statistics } from "./statistics.js";

const GAMES_AT_A_TIME = 20;

export function setUpRecent(navigation: Navigation) {
  /** Those that are not listed yet. */
  let unlisted: Entry[] = [];
  /** Whose daily deals are shown. */
  let daily: Choice;
  let dailies: Entry[];

  const dialog = new Dialog("recent", () => {
    const onBoard = startAt(navigation.current?.address ?? "");
    daily = dailyOf(onBoard.deal === "daily" ? onBoard : ownChoice());
    level.value = daily.difficulty ?? "";
    unlisted = savedGames();
    dailies = unlisted.filter(({ address, game }) => game.date && !isRecord(address));
    showStatistics(dialog, unlisted);
    dialog.find("#no-games").hidden = unlisted.length > 0;
    games.replaceChildren();
    showWeek();
    listMore();
  });
  const level = dialog.find<HTMLSelectElement>("select");
  const [games, more] = [dialog.find("#games"), dialog.find("#more-games")];

  function showWeek() {
    const days = [6, 5, 4, 3, 2, 1, 0].map((daysAgo) =>
      dayItem({ ...daily, difficulty: level.value || undefined }, dailyDate(daysAgo), dailies),
    );
    dialog.find("#daily-rules").textContent = gameName(daily.rules ?? {});
    dialog.find("#dailies").replaceChildren(...days);
  }

  function listMore() {
    const items = unlisted.splice(0, GAMES_AT_A_TIME).map(gameItem);
    games.append(...items);
    more.hidden = unlisted.length === 0;
    return items;
  }

  level.addEventListener("change", showWeek);
  more.addEventListener("click", () => listMore()[0].querySelector("a")?.focus());
  dialog.find(".content").addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    // With one of these keys held, the browser opens the link in a new tab or window.
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    dialog.close();
    navigation.choose(choiceAt(link.href) as Choice);
  });
}

function showStatistics(dialog: Dialog, entries: Entry[]) {
  const number = new Intl.NumberFormat(language(), { maximumFractionDigits: 1 });
  const figures = Object.entries(statistics(entries)).map(([name, value]) => {
    const text = value === undefined ? "–" : number.format(value);
    return create("div", {}, create("dt", {}, say(`statistic.${name}`)), create("dd", {}, text));
  });
  dialog.find("#statistics").replaceChildren(...figures);
}

/** A day shows the best of the games that were played from its deal. */
function dayItem(daily: Choice, date: string, entries: Entry[]) {
  const start = addressOf({ ...daily, date });
  const played = entries.filter(({ address }) => addressOf(startAt(address)) === start);
  const best = played.find(({ game }) => outcome(game) === "won") ?? played.at(0);
  const result = best && (outcome(best.game) ?? "begun");
  const day = new Date(date);
  const weekday = day.toLocaleDateString(language(), { weekday: "short", timeZone: "UTC" });
  const texts = [weekday, String(day.getUTCDate()), result ? say(`recent.${result}`) : ""];
  return create("li", {}, link(best?.address ?? start, result === "won", ...texts));
}

function gameItem({ address, game }: Entry) {
  const result = outcome(game);
  const countOf = (moves: string[]) => (game.puzzle ? countedMoves(moves) : moves.length);
  const count = countOf(game.turns.slice(0, game.played).flat());
  const level = game.puzzle?.difficulty ?? game.difficulty;
  const kind = [gameName(rulesToName(game)), ...(level ? [say(`difficulty.${level}`)] : [])];
  const word = game.puzzle && result === "won" ? "solved" : (result ?? "moves");
  const texts = [entryName({ address, game }), kind.join(", "), say(`recent.${word}`, { count })];
  // The board shows the latest win, or the one on the table. The others open as records.
  const earlierWins = (game.wins ?? []).slice(0, -1).map(({ turns }) => {
    const moves = turns.flat();
    const record = addressOf({ ...choiceAt(address), record: moves.join(" ") });
    return link(record, true, "", say("recent.earlier_win", { count: countOf(moves) }), "");
  });
  return create("li", {}, link(address, result === "won", ...texts), ...earlierWins);
}

/** @param texts A title, a detail and the progress. */
function link(address: string, won: boolean, ...[title, detail, progress]: string[]) {
  const parts = [
    create("b", {}, title),
    " ",
    create("span", {}, detail),
    " ",
    create("em", {}, progress),
  ];
  return create(won ? "a.won" : "a", { href: address }, ...parts);
}
