"""`kingcell openapi`."""

import click


@click.command()
def openapi() -> None:
    """Print the OpenAPI document of the HTTP service."""
    # Imported here, so that the other commands do not load Flask.
    from kingcell.api.spec import spec_yaml

    click.echo(spec_yaml().encode(), nl=False)  # as bytes, so that Windows writes the same file
