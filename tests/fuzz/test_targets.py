"""The fuzzer's checks, on a fixed series of mutations."""

import random
import string
import unicodedata

import pytest

from tests.fuzz.targets import TARGETS, Target
from tests.fuzz.work import TooSlowError

# Among them, characters that change length or become ASCII when upper-cased or normalized.
PIECES = [
    *string.printable,
    *"♣♥\ufe0f\0\x1b\ud800\u2028ß\u017f\u212a\u0663\u00b9\ufdfa",
    "10",
    "FC:",
    "Rows:",
    "🂾",
    "\x1b[0m",
]
ACCENTS = "a" + "\u0301" * 15_000 + "\u0316" * 15_000


def mutated(rng, seeds):
    text = rng.choice(seeds)
    for _ in range(rng.randint(0, 3)):
        at = rng.randint(0, len(text))
        donor = rng.choice(seeds)
        piece = rng.choice(["", rng.choice(PIECES), donor[rng.randrange(len(donor)) :][:12]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_any_text_is_read_or_clearly_refused(target):
    rng = random.Random(1)
    assert {target.accepts(mutated(rng, target.seeds)) for _ in range(1000)} == {True, False}


def stretched(rng, seeds):
    """A text with one piece of it repeated, which is how most slow inputs look."""
    text = mutated(rng, seeds)
    at = rng.randint(0, len(text))
    piece = text[at : at + rng.randint(1, 8)] or rng.choice(PIECES)
    return text[:at] + piece * (rng.choice([90, 6000]) // len(piece)) + text[at:]


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_no_text_is_slow_for_its_length(target):
    rng = random.Random(1)
    texts = [ACCENTS, target.seeds[0], *(stretched(rng, target.seeds) for _ in range(20))]
    assert {target.accepts_in_time(text) for text in texts} == {True, False}


@pytest.mark.parametrize(
    ("slow", "length"),
    [
        (lambda text: [a == b for a in text for b in text], 1000),
        (lambda text: unicodedata.normalize("NFKC", text), len(ACCENTS)),
    ],
    ids=["in Python", "in normalization"],
)
def test_quadratic_work_is_caught(slow, length):
    target = Target(slow, [], fixed_steps=1000)
    assert target.accepts_in_time(ACCENTS[:20])
    with pytest.raises(TooSlowError):
        target.accepts_in_time(ACCENTS[:length])
