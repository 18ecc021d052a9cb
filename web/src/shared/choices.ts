// An element's attributes and a link may have fields that their kind of game has no use for. The
// service refuses those, so they are left out here.

import type { Choice, PuzzleChoice } from "../client/types.js";

export function dealChoice(choice: Choice): Choice {
  if (!choice?.deal) return choice;
  const { numbering, difficulty, date, ...rest } = choice;
  const kind = String(choice.deal).trim().toLowerCase();
  if (kind === "daily") return { ...rest, difficulty, date };
  return ["random", "winnable"].includes(kind) ? { ...rest, difficulty } : { ...rest, numbering };
}

export function puzzleChoice({ code, rules, difficulty, date }: Choice): PuzzleChoice {
  return code === undefined ? { game: rules?.game, difficulty, date } : { code };
}
