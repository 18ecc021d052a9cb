"""Board text: Freecell Solver's layout, a column per line, buried card first.

`reader` reads other layouts too. It takes out the line of `rules`, and has the rest split into
labeled lines by `lines`, or by `display` or `solvitaire` for those programs' own forms. Then
`layout` and `rows` work out which pile each card is in.
"""

from kingcell.formats.board.reader import MAX_BOARD_BYTES, parse_board
from kingcell.formats.board.writer import format_board

__all__ = ["MAX_BOARD_BYTES", "format_board", "parse_board"]
