// The English sentences of the service, generated from game/messages.py. Don't edit this file:
// change that one, and run `python -m tests.web.client.templates`.

/** @type {Record<string, string>} */
// prettier-ignore
export const REFUSALS = {
  "game_over": "The game is already won.",
  "no_such_pile.named": "This game has no {pile}.",
  "no_such_pile.no_cells": "This game has no cells.",
  "same_pile": "A move must go to a different pile.",
  "take_back_not_allowed": "Cards can't leave the foundations.",
  "empty_source": "There is no card in {source}.",
  "card_not_there.count": "There are not {count} cards in {source}.",
  "card_not_there.cards": "The top of {source} is not {cards}.",
  "card_not_there.card": "{card} can't be taken from {source}.",
  "not_a_run": "These cards can't move together: {card} does not build on {base}.",
  "one_card_only.cell": "Only one card at a time can go to a cell.",
  "one_card_only.foundation": "Only one card at a time can go to a foundation.",
  "cell_occupied.named": "{blocker} is already in {target}.",
  "cell_occupied.all": "Every cell is full.",
  "king_required": "Only a King can fill an empty column.",
  "wrong_rank.column": "{card} can't go on {base}, which takes {rank}.",
  "wrong_rank.ace": "{card} can't go on {base}: nothing builds on an Ace.",
  "wrong_rank.foundation": "The next card for {target} is {wanted}, not {card}.",
  "wrong_rank.complete": "No card can go on {target}: it is complete.",
  "wrong_suit.column": "{card} can't go on {base}, which takes only {suit}.",
  "wrong_suit.foundation": "{card} can't go on {target}.",
  "wrong_color": "{card} can't go on {base}, which takes only {color}.",
  "run_too_long": "This run has {count} cards, and only {max_run} can move there at once."
};

/** @type {Record<string, string>} */
// prettier-ignore
export const ACTIONS = {
  "home": "Send {cards} home",
  "build": "Move {cards} onto {base}",
  "cell": "Move {cards} to a cell",
  "empty_column": "Move {cards} to an empty column",
  "take_back_build": "Take {cards} back onto {base}",
  "take_back_cell": "Take {cards} back to a cell",
  "take_back_empty_column": "Take {cards} back to an empty column"
};

/** @type {Record<string, string>} */
// prettier-ignore
export const REASONS = {
  "won": "The game is won.",
  "lost": "The game is lost: no order of moves wins from here.",
  "safe_home": "{action}: it is safe, as no card needs to build on it.",
  "best_guess": "{action}: a guess, as the search found no win in its limit.",
  "finishes": "{action}: from here every card can go straight home.",
  "only_move": "{action}: it is the only move that still wins.",
  "frees_card": "{action} to free {card}.",
  "clears_column_for_king": "{action} to clear {source} for {card}.",
  "clears_column": "{action} to clear {source}.",
  "frees_cell": "{action} to free a cell.",
  "digs_for_card": "{action} to dig toward {card}.",
  "king_to_empty_column": "{action} to get the King off {card}.",
  "builds_in_suit": "{action} to keep the {suit} together.",
  "makes_base": "{action} to make a place for {card}.",
  "unblocks_card": "{action}: {blocker} is in the way of {card}, which must go home first.",
  "uncovers_card": "{action} to uncover {card}.",
  "keeps_win": "{action}: the game can still be won after it."
};

/** @type {Record<string, string>} */
// prettier-ignore
export const NUDGES = {
  "won": "The game is won.",
  "lost": "The game is lost: no order of moves wins from here.",
  "send_home": "Look for a card that can go home.",
  "finish": "Every card can go straight home from here.",
  "free_card": "Look for a way to free {card}.",
  "clear_column": "Look for a column that you can clear.",
  "free_cell": "Look for a way to free a cell.",
  "move_king": "Look for a King that is in the way.",
  "build_in_suit": "Look for a way to keep the {suit} together.",
  "make_place": "Look for a way to make a place for {card}.",
  "look_at": "Look at {source}."
};

/** @type {Record<string, string>} */
// prettier-ignore
export const COSTS = {
  "loses": "After this move, the game can't be won.",
  "circle.one": "This move changed nothing but the order of the piles.",
  "circle.many": "This is one of {count} moves that led back to the same position.",
  "could_go_home": "{card} could have gone straight home.",
  "covers_lower_card": "{card} now covers {other}, so it must move again.",
  "needless_move": "{card} could have stayed in {source}, and gone home after {other}.",
  "home_too_soon": "{card} went home too soon: the shorter win builds {other} on it.",
  "takes_place": "{card} took the place on {base} that the shorter win keeps for {other}.",
  "extra_stop": "The shorter win spends fewer moves on {card}.",
  "longer_win": "Another move leads to a shorter win."
};

/** @type {Record<string, string>} */
// prettier-ignore
export const LESSONS = {
  "circle": "Some moves went round in circles. Know what a move is for before you make it.",
  "could_go_home": "Some cards took a detour. Before you move a card, see if it can go home.",
  "covers_lower_card": "Avoid putting a card above a lower one of its suit: it must move again.",
  "needless_move": "Move a card only if it is in the way. Many can go home from where they lie.",
  "home_too_soon": "Before you send a card home, see if another card needs to build on it.",
  "takes_place": "When two cards fit the same place, give it to the one that needs it more.",
  "extra_stop": "Move a card to a place where it can stay until it goes home.",
  "longer_win": "Some moves cost time for no simple reason. Compare them with the shorter win."
};
