// The dialog with the game as links and as text. pasted.ts reads all of them back.

import type { KingCellBoard } from "../../board/kingcell-board.js";
import type { State } from "../../client/types.js";
import type { Navigation } from "../navigation.js";
import type { Choice } from "../types.js";
import { apply, Game } from "../../client/index.js";
import { addressOf, isRecord, startAt } from "../addresses.js";
import { client } from "../lookup.js";
import { say } from "../words/language.js";
import { Dialog } from "./dialog.js";

const MOVES_IN_A_LINE = 10;

export function setUpSharing(navigation: Navigation, table: KingCellBoard) {
  const dialog = new Dialog("share", () => {
    for (const copyable of copyables) copyable.show();
    if (!navigation.current) return;
    const { address, game: saved } = navigation.current;
    const game = Game.restore(saved);
    const played = table.shownWin?.turns.flat() ?? game.record;
    const moves = isRecord(address) ? game.turns.flat() : played;
    const { state } = apply({ state: game.start, moves: played });
    dialog.load(async (call) => {
      const start = startAt(address);
      // A custom position may be saved at an address that has no code.
      if (!start.deal) start.code ??= (await client.convert({ state: game.start }, call)).code;
      startLink.show(linkTo(start));
      if (moves.length > 0) {
        movesLink.show(linkTo({ ...start, record: moves.join(" ") }));
        record.show(recordText(linkTo(start), moves));
      } else {
        for (const copyable of [movesLink, record]) copyable.show("", say("share.no_moves"));
      }
      const { code, board } = await client.convert({ state }, call);
      positionLink.show(linkTo({ code }));
      position.show(boardText(board, state));
    });
  });
  const ids = ["start-link", "moves-link", "position-link", "position-text", "record-text"];
  const copyables = ids.map((id) => new Copyable(dialog, id));
  const [startLink, movesLink, positionLink, position, record] = copyables;
}

function linkTo(choice: Choice) {
  return new URL(addressOf(choice), location.href).href;
}

/** The service reads the line of rules back. Freecell Solver stops before it. */
function boardText(board: string, { rules }: State) {
  const settings = Object.entries(rules).map(([name, value]) => `${name}=${value}`);
  return `${board}# Rules: ${settings.join(" ")}\n`;
}

/** @param start A link to the game's start. */
function recordText(start: string, moves: string[]) {
  const lines = [`# Start: ${start}`, "# Dialect: standard"];
  for (let first = 0; first < moves.length; first += MOVES_IN_A_LINE) {
    lines.push(moves.slice(first, first + MOVES_IN_A_LINE).join(" "));
  }
  return `${lines.join("\n")}\n`;
}

/** A text and its Copy button. */
class Copyable {
  #field;
  #button;

  constructor(dialog: Dialog, id: string) {
    this.#field = dialog.find<HTMLInputElement>(`#${id}`);
    this.#button = dialog.find<HTMLButtonElement>(`[data-copy="${id}"]`);
    this.#button.addEventListener("click", () => this.#copy());
    // The clipboard holds one thing, so only the button last pressed may say "Copied".
    dialog.find(".content").addEventListener("click", ({ target }) => {
      if (target !== this.#button) this.#button.textContent = say("share.copy");
    });
  }

  /** With no text there is nothing to copy, and the placeholder may say why. */
  show(text = "", placeholder = "") {
    this.#field.value = text;
    this.#field.placeholder = placeholder;
    this.#button.textContent = say("share.copy");
    this.#button.disabled = !text;
  }

  async #copy() {
    this.#field.select();
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(this.#field.value);
    } catch {
      // A page on plain HTTP has no clipboard, only the older command.
      isCopied = document.execCommand("copy");
    }
    this.#button.textContent = say(isCopied ? "share.copied" : "share.selected");
  }
}
