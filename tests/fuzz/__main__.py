"""Fuzz one parser with atheris, which is not among the pinned tools:

    .venv/bin/pip install atheris
    .venv/bin/python -m tests.fuzz board -max_total_time=60

Options after the target go to libFuzzer. It saves an input that fails, or that takes too many
steps for its length, as ./crash-*.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["kingcell"]):
    from tests.fuzz.targets import TARGETS

if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"Name a target: {', '.join(TARGETS)}.")
target = TARGETS[sys.argv[1]]

corpus = Path(tempfile.mkdtemp(prefix="kingcell-corpus-"))
for number, seed in enumerate(target.seeds):
    (corpus / f"seed-{number}").write_bytes(seed.encode())


def fuzz(data):
    target.accepts_in_time(data.decode(errors="surrogateescape"))


atheris.Setup([sys.argv[0], str(corpus), "-timeout=5", *sys.argv[2:]], fuzz)
atheris.Fuzz()
