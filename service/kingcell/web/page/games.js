// The service's list of games.

/** @import {Rules} from "../embed/types.js" */
import { Api } from "../embed/api.js";

/** @typedef {{id: string, name: string, description: string, rules: Rules}} GameInfo */

/** @type {Promise<GameInfo[]> | undefined} */
let list;

/** @returns {Promise<GameInfo[]>} None if the request fails; the next call asks again. */
export function games() {
  list ??= new Api().get("games").then(
    (answer) => answer.games,
    () => {
      list = undefined;
      return [];
    },
  );
  return list;
}

/** @param {string} id */
export async function gameInfo(id) {
  return (await games()).find((game) => game.id === id);
}
