// The shapes of the session's state, for the type checker.

/** @import {Autoplay, Card, Move, Pile, Suit} from "../../client/types.js" */
/** @import {Report} from "../coach/report.js" */
/** @import {Game, Help, Win} from "../../client/game.js" */
/** @import {Phrase} from "../../shared/words.js" */

/**
 * @typedef {object} Host The element.
 * @property {() => void} changed The state needs to be drawn and kept.
 * @property {(name: string, detail: object) => void} emit Send an event, once the state is drawn.
 * @property {() => boolean} isInView Whether the player can see the board.
 * @property {() => void} deal The player wants another game.
 *
 * @typedef {object} Settings
 * @property {string[]} tools
 * @property {Autoplay} autoplay
 * @property {number} pace How long an animation takes, where 1 is usual.
 * @property {string} [address]
 * @property {string} [key]
 * @property {boolean} [clock]
 * @property {boolean} [warn]
 * @property {boolean} [fourColor]
 * @property {boolean} [pageKeys]
 * @property {string} [fault] What is wrong with an attribute.
 *
 * @typedef {{pile: Pile["pile"], index?: number, suit?: Suit}} Place A pile. A foundation with no
 *   suit stands for any.
 * @typedef {{from: Place, card?: Card}} Grip What a player has taken hold of: a card with all that
 *   lies on it, or with no `card`, whichever cards of the pile fit their target.
 *
 * @typedef {{label: string, accept: () => void}} Offer A button. `label` is a catalog's key.
 * @typedef {Record<string, (() => void) | false>} Buttons By name. False is a disabled one.
 *
 * @typedef {object} Note The line of text under the table.
 * @property {Phrase | string} text
 * @property {Offer} [offer]
 * @property {boolean} [isWarning]
 * @property {Phrase | string} [remark] About the last gesture. It comes before the text.
 * @property {Card[]} [refused] Cards to shake.
 * @property {Note} [covered] Of an error: the note that comes back when the coach is asked again.
 *
 * @typedef {object} Advice What the coach points at on the table.
 * @property {Move} [move]
 * @property {Card[]} [mentioned]
 * @property {boolean} [isSecret] The move is known, but not yet shown.
 * @property {Help} [help] How the turn is marked if the player makes this move.
 * @property {AbortSignal} [awaited] Set while a hint is on its way.
 * @property {boolean} [isAskedTwice] Hint was pressed again in that time.
 *
 * @typedef {object} Mode Something that takes over the buttons, such as a stepper or practice.
 * @property {Buttons} buttons
 * @property {() => boolean} announce Say what to do in this position. False ends the mode.
 * @property {Game} [game] A scratch game to show, so that the player's own is not changed.
 * @property {boolean} [isLocked] Cards can't be moved.
 * @property {() => void} [pause]
 *
 * @typedef {object} Victory
 * @property {Win} win
 * @property {boolean} isPlayed False for a record that was only stepped through.
 * @property {Report} [report]
 * @property {boolean} [wasAsked] Whether the service has answered for its report.
 * @property {Mode} [mode] Set if the player's game has moved on from this win.
 *
 * @typedef {object} OpenOptions
 * @property {AbortSignal} [signal]
 * @property {() => void} [opened]
 * @property {() => void} [startOver] A way on, if trying again can't help.
 * @property {boolean} [fromAttributes] If so, the page's author needs the service's own message.
 */

export {};
