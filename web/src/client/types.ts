// The shapes of the client's arguments and answers. Most are the service's own, which api.ts has
// from the spec. Those below are the client's alone, or say more than the spec can.

import type * as api from "./api.js";
import type { Card, Move, Pile, Refusal, Rules } from "./api.js";

export type * from "./api.js";

export type StateInput = Omit<api.StateInput, "rules"> & { rules?: Partial<Rules> };
/** With no index or suit: the first empty cell, or the card's own foundation. */
export type Target = Pile | { pile: "cell" | "foundation" };
export type MoveInput = string | { to: Target; from?: Pile; cards?: Card[]; card?: Card };
export interface ApplyBody {
  state: StateInput;
  moves: readonly MoveInput[];
  autoplay?: api.Autoplay;
}
export type Validation =
  { legal: true; move: Move; reason: null } | { legal: false; move: null; reason: Refusal };
export type Reason = api.HintReason;
/** How each param of a reason is put into words, by its name. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each name has a type of its own
export type Wording<Words> = Record<string, (value: any) => Words>;

/** A MoveInput once it is read. It may still be illegal. */
export interface MoveRequest {
  targetKind: Pile["pile"];
  target?: Pile;
  source?: Pile;
  cards?: Card[];
  /** The card that was grabbed, with whatever lies on it. */
  card?: Card;
  /** The number of cards, from a "v" in the notation. */
  count?: number;
}

export interface Call {
  signal?: AbortSignal;
}

/** A position, by one of `state`, `deal`, `board` and `code`. */
export interface PositionBody {
  state?: StateInput;
  deal?: string | number;
  board?: string;
  code?: string;
  rules?: Partial<Rules>;
  numbering?: string;
}

/** A route's body, which takes the client's positions and read-only lists of moves. */
type Body<Request> = PositionBody & Omit<Request, keyof PositionBody | "moves" | "plan">;
export type ConvertBody = Omit<Body<api.ConvertRequest>, "dialect"> & { dialect?: string };
export type SearchBody = Body<api.SearchRequest>;
export type GoalBody = Body<api.SolveRequest>;
export type HintBody = Body<api.HintRequest> & { plan?: readonly MoveInput[] };
export type ReviewBody = Body<api.ReviewRequest> & HintBody & { moves: readonly MoveInput[] };

/** Its `deal` may also be "winnable", "random" or "daily". */
export type Choice = PositionBody & { date?: string; difficulty?: string; par?: boolean };
export type Deal = api.Position & Partial<api.DailyDeal> & { difficulty?: string };
export interface PuzzleChoice {
  game?: string;
  difficulty?: string;
  date?: string;
  daily?: boolean;
  code?: string;
}
export type Puzzle = api.Puzzle & { date?: string };

// A game, and its saved form.

export type { Help, Origin, PuzzleGoal, SavedGame, Used, Win } from "./game.js";
