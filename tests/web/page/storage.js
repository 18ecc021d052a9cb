// A localStorage for Node, whose room can be limited.

import { readFileSync } from "node:fs";
import { saveWaiting } from "../../../web/src/store/games.ts";

let room = Infinity;

globalThis.localStorage = Object.create({
  getItem: (key) => localStorage[key] ?? null,
  removeItem: (key) => delete localStorage[key],
  setItem(key, text) {
    if (room < Infinity && JSON.stringify({ ...localStorage, [key]: text }).length > room) {
      throw new Error("Full.");
    }
    localStorage[key] = text;
  },
});

export function leaveRoom(characters) {
  room = JSON.stringify(localStorage).length + characters;
}

/** Games that wait in memory go too. */
export function emptyStorage() {
  leaveRoom(Infinity);
  saveWaiting();
  for (const key of Object.keys(localStorage)) delete localStorage[key];
}

export const store = (name, value) => (localStorage[`kingcell.${name}`] = JSON.stringify(value));
export const stored = (name) => JSON.parse(localStorage.getItem(`kingcell.${name}`));

/** Never edit these files. Each is all that a browser held after playing on that release. */
export function storedBy(release, folder) {
  const items = Object.entries(JSON.parse(readFileSync(new URL(`${release}.json`, folder))));
  return Object.fromEntries(items.map(([key, value]) => [key.replace("kingcell.", ""), value]));
}
