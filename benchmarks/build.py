"""The CPU time that building a wheel takes, here and at an earlier commit.

python -m benchmarks.build [COMMIT] [--runs N]
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import click

ROOT = Path(__file__).parents[1]
# With no isolation, both builds use this environment's Cython, and neither downloads anything.
PIP_WHEEL = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build(commit: str) -> tuple[float, int]:
    """Build a clean copy of a commit. Gives the CPU seconds and the wheel's size in bytes."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        before = children_cpu_seconds()
        no_cache = os.environ | {"CCACHE_DISABLE": "1"}
        subprocess.run([*PIP_WHEEL, "."], cwd=folder, env=no_cache, check=True)
        seconds = children_cpu_seconds() - before
        [wheel] = Path(folder).glob("*.whl")
        if wheel.stem.endswith("-any"):
            raise click.ClickException(f"The kernel of {commit} did not compile.")
        return seconds, wheel.stat().st_size


@click.command()
@click.argument("commit", default="238055d")
@click.option("--runs", type=click.IntRange(1), default=3, help="Builds of each, taken in turn.")
def compare(commit: str, runs: int) -> None:
    rounds = [(build(commit), build("HEAD")) for _ in range(runs)]
    click.echo("| commit | median CPU seconds | range | wheel's MB |\n|---|---|---|---|")
    medians = []
    for name, builds in zip((commit, "HEAD"), zip(*rounds, strict=True), strict=True):
        seconds, sizes = zip(*builds, strict=True)
        medians.append(statistics.median(seconds))
        spread = f"{min(seconds):.1f} to {max(seconds):.1f}"
        click.echo(f"| {name} | {medians[-1]:.1f} | {spread} | {sizes[0] / 2**20:.2f} |")
    click.echo(f"\nHEAD takes {medians[1] / medians[0]:.0%} of the CPU time of {commit}.")


if __name__ == "__main__":
    compare()
