"""The HTTP service, as a WSGI app.

One schema loads each request, its handler calls the library, and another schema dumps the result.
"""

from kingcell.api.app import create_app
from kingcell.api.settings import Settings

__all__ = ["Settings", "create_app"]
