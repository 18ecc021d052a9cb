// The dialog with the player's statistics, the week's daily deals, and every saved game.

/** @import {Navigation} from "../navigation.js" */
/** @import {Choice, Entry} from "../types.js" */
import { addressOf, choiceAt, dailyDate, dailyOf, startAt } from "../addresses.js";
import { savedAt, savedGames } from "../library.js";
import { entryName, gameName } from "../names.js";
import { ownChoice } from "../settings.js";
import { language, say } from "../words/language.js";
import { Dialog, element } from "./dialog.js";
import { isWon, statistics } from "./statistics.js";

const GAMES_AT_A_TIME = 20;

/** @param {Navigation} navigation */
export function setUpRecent(navigation) {
  /** @type {Entry[]} Those that are not listed yet. */
  let unlisted = [];
  /** @type {Choice} Whose daily deals are shown. */
  let daily;

  const dialog = new Dialog("recent", () => {
    const onBoard = startAt(navigation.current?.address ?? "");
    daily = dailyOf(onBoard.deal === "daily" ? onBoard : ownChoice());
    level.value = daily.difficulty ?? "";
    unlisted = savedGames();
    showStatistics(dialog, unlisted);
    dialog.find("#no-games").hidden = unlisted.length > 0;
    games.replaceChildren();
    showWeek();
    listMore();
  });
  const level = /** @type {HTMLSelectElement} */ (dialog.find("select"));
  const [games, more] = [dialog.find("#games"), dialog.find("#more-games")];

  function showWeek() {
    const days = [6, 5, 4, 3, 2, 1, 0].map((daysAgo) =>
      dayItem({ ...daily, difficulty: level.value || undefined }, dailyDate(daysAgo)),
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
    const link = /** @type {Element} */ (event.target).closest("a");
    // With one of these keys held, the browser opens the link in a new tab or window.
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    dialog.close();
    navigation.choose(/** @type {Choice} */ (choiceAt(link.href)));
  });
}

/**
 * @param {Dialog} dialog
 * @param {Entry[]} entries
 */
function showStatistics(dialog, entries) {
  const number = new Intl.NumberFormat(language(), { maximumFractionDigits: 1 });
  for (const [name, value] of Object.entries(statistics(entries))) {
    const text = value === undefined ? "–" : number.format(value);
    dialog.find(`[data-statistic="${name}"]`).textContent = text;
  }
}

/**
 * @param {Choice} daily
 * @param {string} date
 */
function dayItem(daily, date) {
  const address = addressOf({ ...daily, date });
  const game = savedAt(address)?.game;
  const won = game !== undefined && isWon(game);
  const day = new Date(date);
  const weekday = day.toLocaleDateString(language(), { weekday: "short", timeZone: "UTC" });
  const progress = won ? say("recent.won") : game ? say("recent.begun") : "";
  return item(link(address, won, weekday, String(day.getUTCDate()), progress));
}

/** @param {Entry} entry */
function gameItem({ address, game }) {
  const won = isWon(game);
  const count = game.turns.slice(0, game.played).flat().length;
  const level = game.difficulty ? [say(`difficulty.${game.difficulty}`)] : [];
  const kind = [gameName(game.start.rules), ...level].join(", ");
  const progress = won ? say("recent.won") : say("recent.moves", { count });
  // The board shows the latest win, or the one on the table. The others open as records.
  const earlierWins = (game.wins ?? []).slice(0, -1).map(({ turns }) => {
    const moves = turns.flat();
    const record = addressOf({ ...choiceAt(address), record: moves.join(" ") });
    return link(record, true, "", say("recent.earlier_win", { count: moves.length }), "");
  });
  return item(link(address, won, entryName({ address, game }), kind, progress), ...earlierWins);
}

/** @param {HTMLElement[]} links */
function item(...links) {
  const listItem = document.createElement("li");
  listItem.append(...links);
  return listItem;
}

/**
 * @param {string} address
 * @param {boolean} won
 * @param {string[]} texts A title, a detail and the progress.
 */
function link(address, won, ...[title, detail, progress]) {
  const anchor = Object.assign(document.createElement("a"), { href: address });
  anchor.classList.toggle("won", won);
  anchor.append(element("b", title), " ", element("span", detail), " ", element("em", progress));
  return anchor;
}
