"""A position: where each of the 52 cards is, and the rules in force."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass

from kingcell.game.cards import DECK, KING, RANK, SUIT_NAMES, SUITS, Card, parse_card
from kingcell.game.errors import Defect, InvalidInputError, expect, plain_int, quoted
from kingcell.game.rules import DEFAULT_RULES, Rules

Column = tuple[Card, ...]
Path = tuple[str | int, ...]

# Up to this many columns, cells and cards in all, every defect of a state is listed.
_MOST_ENTRIES = 1000

_WHOLE_DECK = frozenset(DECK)
# By suit, then by the height of its foundation: the cards that are home.
_HOME = [{height: DECK[suit::4][:height] for height in range(KING + 1)} for suit in range(4)]


@dataclass(frozen=True, slots=True)
class State:
    """Always holds exactly the 52 cards. `State.of` builds one from looser input.

    Columns run from buried to exposed. `foundations` counts clubs, diamonds, hearts and spades.
    """

    columns: tuple[Column, ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    rules: Rules = DEFAULT_RULES

    def __post_init__(self) -> None:
        if not self._is_sound():
            expect("rules", self.rules, Rules)
            _check_size(self.columns, self.cells)
            defects = list(_defects(self.columns, self.cells, self.foundations, self.rules))
            untidy = Defect("invalid_state", "Use State.of for input that is not in final form.")
            raise InvalidInputError(*(defects or [untidy]))

    @classmethod
    def of(
        cls,
        columns: Sequence[Sequence[str]],
        cells: Sequence[str | None] = (),
        foundations: Mapping[str, int] | Sequence[int] = (),
        rules: Rules = DEFAULT_RULES,
    ) -> "State":
        """Build a state from cards in any spelling, or raise an error that lists every defect.

        Short `cells` are padded. `foundations` is four counts, or maps a suit's letter to its own.
        """
        expect("rules", rules, Rules)
        _check_size(columns, cells)
        if not isinstance(foundations, Mapping):
            if not isinstance(foundations, Sized) or len(foundations) not in (0, len(SUITS)):
                message = "foundations must count clubs, diamonds, hearts and spades."
                raise InvalidInputError(Defect("invalid_value", message, ("foundations",)))
            foundations = dict(zip(SUITS, foundations, strict=False))
        if strangers := [key for key in foundations if key not in tuple(SUITS)]:
            message = f"{quoted(strangers[0])} is not a suit. Use C, D, H and S."
            raise InvalidInputError(Defect("invalid_value", message, ("foundations",)))
        heights = tuple([plain_int(foundations.get(suit, 0)) for suit in SUITS])
        padded = (*cells, *[None] * (rules.free_cells - len(cells)))
        try:
            return cls(tuple(map(tuple, columns)), padded, heights, rules)
        except InvalidInputError as error:
            if error.defects[0].code != "invalid_state":
                raise
        return cls(
            tuple(tuple(map(parse_card, column)) for column in columns),
            tuple(None if card is None else parse_card(card) for card in padded),
            heights,
            rules,
        )

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(DECK)

    @property
    def cards_in_play(self) -> int:
        """Each needs a move home, so no win is shorter than this."""
        return len(DECK) - sum(self.foundations)

    def _is_sound(self) -> bool:
        """The quick check. `_defects` is the slow one that says what is wrong."""
        try:
            cards = [card for card in self.cells if card is not None]
            for column in self.columns:
                cards += column
            for home, height in zip(_HOME, self.foundations, strict=True):
                if type(height) is not int:
                    return False
                cards += home[height]
            hash(self.columns + self.cells + self.foundations)  # tuples all the way down
            return (
                len(cards) == len(DECK)
                and not _WHOLE_DECK.difference(cards)
                and len(self.cells) == self.rules.free_cells
                and len(self.columns) == self.rules.column_count
            )
        except (AttributeError, KeyError, TypeError, ValueError):
            return False


def rearranged(
    state: State,
    columns: tuple[Column, ...],
    cells: tuple[Card | None, ...],
    foundations: tuple[int, ...],
) -> State:
    """A state with the same cards in other places.

    It is not checked for holding the whole deck, since that would double the time of a move.
    """
    new = object.__new__(State)
    object.__setattr__(new, "columns", columns)
    object.__setattr__(new, "cells", cells)
    object.__setattr__(new, "foundations", foundations)
    object.__setattr__(new, "rules", state.rules)
    return new


def _check_size(columns: Sequence[Sequence[object]], cells: Sequence[object]) -> None:
    try:
        piles = len(columns) + len(cells)
        too_large = piles > _MOST_ENTRIES or piles + sum(map(len, columns)) > _MOST_ENTRIES
    except TypeError:
        message = "columns must be a list of lists of cards, and cells a list of cards."
        raise InvalidInputError(Defect("invalid_type", message)) from None
    if too_large:
        message = f"A state has {len(DECK)} cards, and this has over {_MOST_ENTRIES} entries."
        raise InvalidInputError(Defect("invalid_value", message, ("columns",)))


def _defects(
    columns: Sequence[Sequence[object]],
    cells: Sequence[object],
    foundations: Sequence[object],
    rules: Rules,
) -> Iterator[Defect]:
    if len(columns) != rules.column_count:
        message = f"{rules.name} has {rules.column_count} columns, not {len(columns)}."
        yield Defect("wrong_column_count", message, ("columns",))
    if len(cells) > rules.free_cells:
        message = f"free_cells is {rules.free_cells}, but the list of cells has {len(cells)}."
        yield Defect("too_many_cells", message, ("cells",))

    found: dict[Card, str] = {}
    for suit, height in enumerate(foundations[:4]):
        if type(height) is int and 0 <= height <= KING:
            found |= dict.fromkeys(_HOME[suit][height], "on its foundation")
        else:
            message = f"The {SUIT_NAMES[suit]} foundation must be a whole number from 0 to {KING}."
            yield Defect("invalid_value", message, ("foundations", SUITS[suit]))
    for text, path, place in _placed(columns, cells):
        try:
            card = parse_card(text)
        except InvalidInputError as error:
            yield error.defects[0]._replace(path=path)
            continue
        if card in found:
            yield Defect("duplicate_card", f"{card} is also {found[card]}.", path)
        found.setdefault(card, place)
    for card in RANK:
        if card not in found:
            yield Defect("missing_card", f"{card} is missing.")


def _placed(
    columns: Sequence[Sequence[object]], cells: Sequence[object]
) -> Iterator[tuple[object, Path, str]]:
    for index, column in enumerate(columns):
        for depth, text in enumerate(column):
            yield text, ("columns", index, depth), f"in column {index + 1}"
    for index, text in enumerate(cells):
        if text is not None:
            yield text, ("cells", index), "in a cell"
