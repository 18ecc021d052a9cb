// The buttons and the message under the table.

/** @import {Game} from "./game.js" */
/** @import {Card, Offer} from "./types.js" */
import { printedRank, spoken } from "./cards.js";
import { create, find } from "./dom.js";
import { suitIcon } from "./faces.js";
import { buttonFace } from "./markup.js";

const CARD_IN_TEXT = /\b([A2-9TJQK][CDHS])\b/;

export class Panel {
  #board;
  #message;
  #offer;
  #focusTable;

  /**
   * @param {HTMLElement} board
   * @param {Record<string, () => void>} commands
   * @param {() => void} focusTable Called when the button that had the focus goes away.
   */
  constructor(board, commands, focusTable) {
    this.#board = board;
    this.#message = find(board, ".message");
    this.#offer = find(board, ".note .offer");
    this.#focusTable = focusTable;
    for (const [name, command] of Object.entries(commands)) {
      this.#button(name).addEventListener("click", () => command());
    }
    this.update();
  }

  /**
   * @param {string} text Cards in it, such as TH, are drawn.
   * @param {Offer} [offer]
   */
  say(text, offer) {
    const parts = text.split(CARD_IN_TEXT);
    this.#show(
      parts.map((part, index) => (index % 2 ? cardInText(part) : part)),
      offer,
      false,
    );
  }

  /**
   * @param {string} text Shown as it is, since it may quote what someone typed.
   * @param {Offer} [offer]
   */
  warn(text, offer) {
    this.#show([text], offer, true);
  }

  /** @param {Game} [game] */
  update(game) {
    const won = game?.position.status === "won";
    const playing = game && !won;
    const begun = game?.canGoTo(0);
    const redo = game?.canGoTo(game.played + 1);
    const usable = {
      undo: begun,
      restart: begun,
      redo,
      hint: playing,
      check: playing,
      solve: playing,
    };
    // Not `disabled`: that would drop the focus, and an Undo clicked while a move is on its way.
    for (const [name, enabled] of Object.entries(usable)) {
      this.#button(name).ariaDisabled = String(!enabled);
    }
    this.#reveal(find(this.#board, ".victory"), won);
  }

  /** @param {boolean} shown Whether the solution's buttons take the place of the others. */
  showStepper(shown) {
    const [tools, steps] = [find(this.#board, ".tools"), find(this.#board, ".steps")];
    const hadFocus = (shown ? tools : steps).matches(":focus-within");
    tools.hidden = shown;
    steps.hidden = !shown;
    if (hadFocus) this.#button(shown ? "next" : "solve").focus();
  }

  /** @param {boolean} playing */
  showPlaying(playing) {
    const face = playing ? buttonFace("pause", "Pause") : buttonFace("play", "Play");
    this.#button("play").innerHTML = face;
  }

  /**
   * @param {(string | Node)[]} content
   * @param {Offer | undefined} offer
   * @param {boolean} isWarning
   */
  #show(content, offer, isWarning) {
    this.#message.replaceChildren(...content);
    this.#message.classList.toggle("warning", isWarning);
    this.#reveal(this.#offer, Boolean(offer));
    this.#offer.textContent = offer?.label ?? "";
    this.#offer.onclick = offer?.accept ?? null;
  }

  /**
   * @param {HTMLElement} element
   * @param {boolean} shown
   */
  #reveal(element, shown) {
    if (!shown && element.matches(":focus-within")) this.#focusTable();
    element.hidden = !shown;
  }

  /** @param {string} command */
  #button(command) {
    return find(this.#board, `[data-command="${command}"]`);
  }
}

/** @param {Card} card */
function cardInText(card) {
  return create(`<span class="chip suit-${card[1]}"><span class="unseen">${spoken(card)}</span><span
    aria-hidden="true" data-rank="${printedRank(card)}">${suitIcon(card[1])}</span></span>`);
}
