"""The `kingcell` command."""

import click


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kingcell")
def main() -> None:
    """KingCell solitaire: the HTTP service and its solver."""
