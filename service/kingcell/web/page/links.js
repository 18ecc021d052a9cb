// Links to games: ?code=…, or ?deal=… with the API's names for the rules. People keep these.

/** @import {Choice} from "../embed/types.js" */
import { queryString } from "../embed/api.js";

/**
 * @param {string} query
 * @returns {Choice | undefined}
 */
export function choiceInLink(query) {
  const { code, deal, numbering, game, run_limit, take_back, free_cells } = Object.fromEntries(
    new URLSearchParams(query),
  );
  if (code) return { code };
  if (!deal && !game) return undefined;
  return { deal: deal || "winnable", numbering, rules: { game, run_limit, take_back, free_cells } };
}

/** @param {Choice} choice */
export function linkTo({ rules, ...position }) {
  return new URL(`?${queryString({ ...position, ...rules })}`, location.href).href;
}
