import click

from benchmarks.http import costly, fairness, limits, memory, overload, speed

PARTS = {
    "speed": speed.throughput,
    "moves": speed.moves_throughput,
    "memory": memory.resident_memory,
    "fairness": fairness.hints_under_load,
    "overload": overload.cheap_requests,
    "burst": overload.bursts,
    "worst": costly.worst_bodies,
    "records": costly.every_record,
    "floods": memory.floods,
    "time": limits.time_limits,
    "apply": limits.apply_cost,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure the real server on loopback, and print a Markdown table for each part."""
    for name in parts or [name for name in PARTS if name != "moves"]:
        measure = PARTS[name]
        click.echo(f"\n{measure.__doc__}\n")
        for number, row in enumerate(measure()):
            click.echo(f"| {' | '.join(row)} |")
            if number == 0:
                click.echo("|---" * len(row) + "|")


main()
