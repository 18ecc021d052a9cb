"""Reading board text into a state, with every defect named by its line."""

from kingcell.formats.board.display import with_display_labeled
from kingcell.formats.board.layout import arrange, cell_tokens, with_cells_labeled
from kingcell.formats.board.lines import EMPTY_MARKS, Line, LineKind, read_card, split_lines
from kingcell.formats.board.rules import split_rules
from kingcell.formats.board.solvitaire import is_solvitaire, solvitaire_lines
from kingcell.formats.pasted import is_over, plain
from kingcell.game.cards import DECK, RANK, SUIT, SUIT_LETTERS, SUITS, Card, card_of
from kingcell.game.errors import Defect, InvalidInputError, expect, quoted
from kingcell.game.rules import Rules
from kingcell.game.state import State

MAX_BOARD_BYTES = 8192

_KNIGHTS = tuple("🂬🂼🃌🃜")


def parse_board(text: str, rules: Rules | None = None) -> State:
    """Read a board as people paste it, or raise an error that names each line and token at fault.

    Without `rules`, they are those that the text names, or KingCell's. docs/formats.md lists the
    spellings.
    """
    expect("text", text, str)
    if is_over(text, MAX_BOARD_BYTES):
        raise InvalidInputError(Defect("too_long", "A board is at most 8 KiB of text."))
    text, rules = split_rules(plain(text), rules)
    if is_solvitaire(text):
        lines = solvitaire_lines(text)
    else:
        lines = with_display_labeled(split_lines(text), rules)
    return _Reader(with_cells_labeled(lines, rules), rules).state()


class _Reader:
    """Reads one board, keeping the line of each card, and every defect."""

    def __init__(self, lines: list[Line], rules: Rules) -> None:
        self.lines = lines
        self.rules = rules
        self.found: dict[Card, str] = {}
        self.defects: list[Defect] = []

    def state(self) -> State:
        foundations, cells = self._foundations(), self._cells()
        columns = self._columns()
        missing = [card for card in DECK if card not in self.found]
        for line in self._lines("title"):
            # A first column with typing errors can pass for a title.
            if (
                self.found
                and missing
                and any(len(token) == 2 or read_card(token) for token in line.tokens)
            ):
                message = f"{quoted(' '.join(line.tokens))} was read as a title, not as cards."
                self._refuse(line, "invalid_board", message)
        if self.found:
            self.defects += [Defect("missing_card", f"{card} is missing.") for card in missing]
        else:
            self.defects.append(self._no_cards())
        if self.defects:
            raise InvalidInputError(*self.defects)
        return State.of(columns, cells, foundations, self.rules)

    def _no_cards(self) -> Defect:
        written = [line for line in self.lines if line.tokens]
        if not written:
            return Defect("invalid_board", "The board has no cards.")
        message = (
            f"No cards could be read, from {quoted(' '.join(written[0].tokens))} on. A board has "
            "a line for each column, as in ': JD KD 2S', or is in rows, or is Solvitaire's JSON."
        )
        return written[0].defect("invalid_board", message)

    def _foundations(self) -> dict[str, int]:
        heights: dict[str, int] = {}
        for line in self._header("foundations"):
            for token in line.tokens:
                if token in EMPTY_MARKS:
                    continue
                suit, height = _read_foundation(token)
                if not suit:
                    advice = "Write the suit and its top rank, as in H-J, or H-0 if it is empty."
                    message = f"{quoted(token)} is not a foundation. {advice}"
                    self._refuse(line, "invalid_board", message)
                elif suit in heights:
                    self._refuse(line, "invalid_board", f"{quoted(token)} repeats a suit.")
                else:
                    heights[suit] = height
                    for rank in range(1, height + 1):
                        card = card_of(rank, SUITS.index(suit))
                        self.found[card] = f"on its foundation, {line.where}"
        return heights

    def _cells(self) -> list[Card | None]:
        cells: list[Card | None] = []
        for line in self._header("cells"):
            for token in cell_tokens(line, self.rules):
                card = None if token in EMPTY_MARKS else self._card(line, token)
                if len(cells) < self.rules.free_cells:
                    cells.append(card)
                elif card:
                    message = f"{quoted(token)} has no cell: free_cells is {self.rules.free_cells}."
                    self._refuse(line, "too_many_cells", message)
        return cells

    def _columns(self) -> list[list[Card]]:
        for line in self._lines("column", "bare", "row"):
            for token in line.tokens:
                if line.kind != "row" or token not in EMPTY_MARKS:
                    self._card(line, token)
        try:
            columns = arrange(self.lines, self.rules)
        except InvalidInputError as error:
            self.defects += error.defects
            return []
        return [[card for token in column if (card := read_card(token))] for column in columns]

    def _card(self, line: Line, token: str) -> Card | None:
        card = read_card(token)
        if card is None:
            advice = "Write the rank and the suit, as in TH or 10H."
            if token in _KNIGHTS:
                advice = "It is Unicode's Knight, which comes between the Jack and the Queen."
            self._refuse(line, "invalid_card", f"{quoted(token)} is not a card. {advice}")
        elif card in self.found:
            self._refuse(line, "duplicate_card", f"{quoted(token)} is also {self.found[card]}.")
        else:
            self.found[card] = line.where
        return card

    def _header(self, kind: LineKind) -> list[Line]:
        """The line of that kind, if there is one."""
        lines = self._lines(kind)
        for line in lines[1:]:
            self._refuse(line, "invalid_board", f"{lines[0].name} already has the {kind}.")
        return lines[:1]

    def _lines(self, *kinds: LineKind) -> list[Line]:
        return [line for line in self.lines if line.kind in kinds]

    def _refuse(self, line: Line, code: str, message: str) -> None:
        self.defects.append(line.defect(code, message))


def _read_foundation(token: str) -> tuple[str, int]:
    """The suit and height of "H-J", "H-0" or a top card. The suit is "" if it is none of these."""
    name = token.translate(SUIT_LETTERS).upper().replace("-", "", 1)
    if card := read_card(name):
        return SUITS[SUIT[card]], RANK[card]
    return next(((suit, 0) for suit in SUITS if name in (suit + "0", "0" + suit)), ("", 0))
