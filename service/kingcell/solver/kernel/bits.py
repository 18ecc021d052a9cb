"""Constants and machine-word operations, for the interpreted search. bits.pxd is the C twin."""

# No capacity depends on the number of columns or cells.
CARDS = 52

# What a card can lie on, besides another card. FLOOR is the bottom of a column.
FLOOR = CARDS
CELL = CARDS + 1
HOME = CARDS + 2
PLACES = CARDS + 3

POSITION_WORDS = (CARDS + 7) >> 3  # a byte for what each card lies on
ROW_WORDS = POSITION_WORDS + 5
SCORES = 1 << 12
MAX_DEPTH = 256  # moves in a line of the depth-first search
MOST_WORK = 100_000  # steps of the search for deadlocks, which is exponential, in one position
# The depth-first search tries so many moves in the time that the others take for a position.
TRIES_PER_POSITION = 3

# How a stretch of searching ended.
PAUSED = 0
FOUND = 1
EXHAUSTED = 2
OUT_OF_MEMORY = 3

NONE = -1

# Every card to four columns, an empty one and a cell, and four cards home, would still fit.
MOST_MOVES = 6 * CARDS + 4
MOVE_STACK_SIZE = 64 * MAX_DEPTH  # of all the positions in such a line

DECK = (1 << CARDS) - 1
ACES = 0xF
KINGS = 0xF << 48
CLUBS = DECK // 0xF


def bit(card: int) -> int:
    return 1 << card


def count(cards: int) -> int:
    return cards.bit_count()


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    return cards.bit_length() - 1


def when(condition: int, amount: int) -> int:
    """The amount or 0. In C it takes no branch, which the processor would often guess wrong."""
    return amount if condition else 0


def only_if(condition: int, cards: int) -> int:
    """The same for a set of cards."""
    return cards if condition else 0


def prefetch(word: int) -> None:
    """In C, start loading a word from memory, so that it is at hand when it is read."""


def mix(digest: int, word: int) -> int:
    """Fold a word into a hash. The high bits of the result are the good ones."""
    return (digest >> 29 ^ digest ^ word) * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF


def hash_of(low: int, high: int, built: int) -> int:
    return mix(mix(mix(0, low), high), built)


def higher_in_suit(cards: int) -> int:
    """The cards that can go home only after one of these."""
    cards = cards << 4 | cards << 8
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & DECK


def upward_in_suit(card: int) -> int:
    """This card and the higher ones of its suit."""
    return CLUBS << card & DECK


def get_word(row: bytearray, index: int) -> int:
    return int.from_bytes(row[8 * index : 8 * index + 8], "little")


def set_word(row: bytearray, index: int, word: int) -> None:
    row[8 * index : 8 * index + 8] = word.to_bytes(8, "little")


# A move is 6 bits each for its buried card, its exposed card and its target. A scored move has 12
# bits of score above those. A step has instead 14 bits for the number of moves before it, and 32
# for the row of the position that it starts from.


def new_move(head: int, top: int, target: int) -> int:
    return head << 12 | top << 6 | target


def new_scored(score: int, move: int) -> int:
    return min(max(score, 0), SCORES - 1) << 18 | move


def score_of(scored: int) -> int:
    return scored >> 18


def move_of(scored: int) -> int:
    return scored & 0x3FFFF


def new_step(parent: int, depth: int, move: int) -> int:
    return parent << 32 | min(depth, 0x3FFF) << 18 | move


def parent_of(step: int) -> int:
    return step >> 32


def depth_of(step: int) -> int:
    return step >> 18 & 0x3FFF


def head_of(step: int) -> int:
    return step >> 12 & 63


def top_of(step: int) -> int:
    return step >> 6 & 63


def target_of(step: int) -> int:
    return step & 63
