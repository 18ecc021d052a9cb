"""`kingcell openapi`."""

import click

from kingcell.api.spec import spec_yaml


@click.command()
def openapi() -> None:
    """Print the OpenAPI document of the HTTP service."""
    click.echo(spec_yaml().encode(), nl=False)  # as bytes, so that Windows writes the same file
