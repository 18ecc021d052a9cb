// The shapes of the client's arguments and answers, for the type checker. No browser fetches this
// file. The service's /docs describes every field.

/**
 * Positions and moves.
 *
 * @typedef {string} Card Rank, then suit: "TH".
 * @typedef {"C" | "D" | "H" | "S"} Suit
 * @typedef {{pile: "column" | "cell", index: number} | {pile: "foundation", suit: Suit}} Pile
 * @typedef {"playing" | "stuck" | "won"} Status
 * @typedef {"none" | "safe"} Autoplay
 *
 * @typedef {object} Rules The last three are present only where they differ from the game's own.
 * @property {string} game
 * @property {string} run_limit
 * @property {boolean} take_back
 * @property {number} free_cells
 * @property {string} [build]
 * @property {string} [empty_column]
 * @property {number} [column_count]
 *
 * @typedef {object} State
 * @property {Rules} rules
 * @property {Card[][]} columns Each from buried to exposed.
 * @property {(Card | null)[]} cells
 * @property {Record<Suit, number>} foundations How many cards of each suit are home.
 *
 * @typedef {object} StateInput A State, in which all but the columns may be left out.
 * @property {Partial<Rules>} [rules]
 * @property {Card[][]} columns
 * @property {(Card | null)[]} [cells]
 * @property {Partial<Record<Suit, number>>} [foundations]
 *
 * @typedef {{notation: string, from: Pile, to: Pile, cards: Card[], reorders?: boolean}} Move
 * @typedef {Move & {auto: boolean}} AppliedMove
 * @typedef {Pile | {pile: "cell" | "foundation"}} Target The first empty cell, or the card's home.
 * @typedef {string | {to: Target, from?: Pile, cards?: Card[], card?: Card}} MoveInput
 *
 * @typedef {object} MoveRequest A MoveInput once it is read. It may still be illegal.
 * @property {Pile["pile"]} targetKind
 * @property {Pile} [target]
 * @property {Pile} [source]
 * @property {Card[]} [cards]
 * @property {Card} [card] The card that was grabbed, with whatever lies on it.
 * @property {number} [count] The number of cards, from a "v" in the notation.
 *
 * @typedef {{state: State, moves: Move[], status: Status, can_finish: boolean}} Position
 * @typedef {{state: StateInput, moves: readonly MoveInput[], autoplay?: Autoplay}} ApplyBody
 * @typedef {Position & {applied: AppliedMove[]}} Outcome
 * @typedef {{legal: true, move: Move, reason: null}} Legal
 * @typedef {Legal | {legal: false, move: null, reason: Refusal}} Validation
 */

/**
 * Reasons and errors.
 *
 * @typedef {object} Params What a message is about, by role: enough to write it in any language.
 * @property {string} [variant]
 * @property {string} [action]
 * @property {Card[]} [cards]
 * @property {Card} [card]
 * @property {Card} [base]
 * @property {Card} [blocker]
 * @property {Card} [wanted]
 * @property {Card} [other]
 * @property {Pile} [source]
 * @property {Pile} [target]
 * @property {Pile} [pile]
 * @property {number} [rank]
 * @property {Suit} [suit]
 * @property {string} [color]
 * @property {number} [count]
 * @property {number} [max_run]
 *
 * @typedef {{code: string, message: string, params: Params, max_run?: number}} Refusal
 * @typedef {{code: string, message: string, params: Params, cards: Card[]}} Reason
 * @typedef {{pointer: string, code: string, message: string}} Defect
 *
 * @typedef {object} ErrorDetails
 * @property {unknown} [cause]
 * @property {boolean} [retryable]
 * @property {Defect[]} [errors]
 * @property {number} [status]
 * @property {number} [index]
 * @property {Refusal} [reason]
 */

/**
 * What a Client sends.
 *
 * @typedef {{signal?: AbortSignal}} Call
 *
 * @typedef {object} PositionBody A position, by one of `state`, `deal`, `board` and `code`.
 * @property {StateInput} [state]
 * @property {string | number} [deal]
 * @property {string} [board]
 * @property {string} [code]
 * @property {Partial<Rules>} [rules] Beside `deal` or `board`.
 * @property {string} [numbering] Beside `deal`.
 *
 * @typedef {PositionBody & {date?: string, difficulty?: string}} Choice Its `deal` may also be
 *   "winnable", "random" or "daily".
 * @typedef {PositionBody & {record?: string, dialect?: string}} ConvertBody
 * @typedef {PositionBody & {time_limit_ms?: number, max_positions?: number}} SearchBody
 * @typedef {SearchBody & {goal?: "any" | "shortest"}} GoalBody
 * @typedef {GoalBody & {plan?: readonly string[]}} HintBody
 * @typedef {HintBody & {moves: readonly MoveInput[]}} ReviewBody
 */

/**
 * What the service answers.
 *
 * @typedef {"winnable" | "unwinnable" | "unknown"} Verdict
 * @typedef {Position & Omit<Origin, "start">} Deal
 *
 * @typedef {object} Rating
 * @property {Verdict} verdict
 * @property {number | null} score
 * @property {string | null} level
 * @property {number | null} effort
 * @property {number | null} risk
 * @property {number} model
 *
 * @typedef {object} Solution
 * @property {Verdict} verdict
 * @property {Move[]} moves
 * @property {boolean} optimal
 * @property {number | null} lower_bound
 * @property {string | null} stopped_by
 * @property {number} searched
 * @property {number} elapsed_ms
 *
 * @typedef {object} Distance How far a win is. The last two come with the goal `shortest`.
 * @property {number | null} moves_to_win
 * @property {number | null} [lower_bound]
 * @property {boolean | null} [optimal]
 *
 * @typedef {{verdict: Verdict, move: Move | null, reason: Reason, nudge: Reason}} Advice
 * @typedef {Advice & Partial<Distance> & {plan: string[]}} Hint
 * @typedef {{verdict: Verdict, moves: (Move & Distance & {verdict: Verdict})[]}} Analysis
 *
 * @typedef {object} Step How well one move was played.
 * @property {number | null} cost Null for the move that lost.
 * @property {boolean} proved
 * @property {Move | null} better_move
 * @property {Reason | null} reason
 * @property {string[] | null} plan The shorter win, from the position before the move.
 *
 * @typedef {{code: string, message: string, cost: number, steps: number[], example: number}} Lesson
 *
 * @typedef {object} Report
 * @property {number | null} par
 * @property {number | null} lower_bound
 * @property {boolean} exact
 * @property {Step[]} steps
 * @property {Lesson[]} lessons
 *
 * @typedef {object} Review
 * @property {Verdict} start_verdict
 * @property {Status} status
 * @property {Verdict} verdict
 * @property {number | null} last_winnable
 * @property {State | null} state
 * @property {(Move & {index: number}) | null} losing_move
 * @property {Move | null} better_move
 * @property {string | null} stopped_by
 * @property {Report} [report] With the goal `shortest`.
 *
 * @typedef {object} Conversion The last four come with a `record`.
 * @property {State} state
 * @property {string} board
 * @property {string} code
 * @property {Move[]} [moves]
 * @property {string} [dialect]
 * @property {Status} [status]
 * @property {{line: number, text: string, reason: string}[]} [skipped] What was not read as moves.
 *
 * @typedef {object} Catalog
 * @property {{id: string, name: string, description: string, rules: Rules}[]} games
 * @property {{body_bytes: number, moves: number, time_limit_ms: number}} limits
 */

/**
 * A game, and its saved form.
 *
 * @typedef {object} Origin
 * @property {State} start
 * @property {string} [deal]
 * @property {string} [numbering]
 * @property {string} [date]
 * @property {string} [difficulty]
 * @property {Rating} [rating]
 *
 * @typedef {"hint" | "solution"} Help
 *
 * @typedef {object} Used The help that a player has had in a game.
 * @property {number} hints
 * @property {number} checks
 * @property {number} undos
 * @property {number} solution_steps
 * @property {boolean} [partial] The game was begun by a release that kept no count.
 *
 * @typedef {object} Win
 * @property {string[][]} turns
 * @property {(Help | null)[]} help
 * @property {Used} used
 * @property {any} [review] Any JSON, to keep the win's report with the game.
 *
 * @typedef {object} History
 * @property {string[][]} turns
 * @property {number} played
 * @property {Used} [used]
 * @property {boolean} [won]
 * @property {boolean} [restarted]
 * @property {(Help | null)[]} [help]
 * @property {Win[]} [wins]
 *
 * @typedef {{version: 1} & Origin & History} SavedGame
 */

export {};
