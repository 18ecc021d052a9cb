"""Puzzles: small positions that must be won in a given number of moves."""

from kingcell.puzzles.choosing import daily_puzzle, puzzle, random_puzzle
from kingcell.puzzles.making import DEFAULT_LEVEL, Puzzle, puzzle_for

__all__ = ["DEFAULT_LEVEL", "Puzzle", "daily_puzzle", "puzzle", "puzzle_for", "random_puzzle"]
