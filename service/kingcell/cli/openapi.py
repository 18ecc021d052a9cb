"""`kingcell openapi`."""

import click


@click.command()
def openapi() -> None:
    """Print the OpenAPI document of the HTTP service."""
    from kingcell.api.spec import spec_yaml

    click.echo(spec_yaml(), nl=False)
