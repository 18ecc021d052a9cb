"""Who is calling, and whether they may."""

import hmac
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from urllib.parse import urlsplit

from flask import request

from kingcell.api.errors import ProblemError
from kingcell.api.exchange import exchange_of
from kingcell.api.settings import Settings


def is_api_request() -> bool:
    return request.path.split("/")[1] == "v1"


def check_origin(settings: Settings) -> None:
    if "*" in settings.allowed_origins:
        return
    headers = request.headers
    origin, site = headers.get("Origin"), headers.get("Sec-Fetch-Site")
    # The browser's word marks our own page even where a proxy has rewritten Host.
    if origin in settings.allowed_origins or site == "same-origin":
        return
    if origin is None:
        # An `img` names no origin. It may load a picture, but must not start a search.
        is_api = is_api_request() and not request.path.endswith(".svg")
        is_foreign = is_api and headers.get("Sec-Fetch-Mode") == "no-cors"
    else:
        # The scheme is not compared, since a proxy may have ended the TLS.
        is_foreign = origin.partition("://")[2] != headers.get("Host", "").lower()
    if is_foreign:
        raise ProblemError(403, "origin_not_allowed", "Pages of this origin may not call here.")


def check_bearer(accepted: Iterable[str]) -> str:
    """The request's bearer token, which must be one of these."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    sent = token.strip().encode()
    matches = [each for each in accepted if hmac.compare_digest(each.encode(), sent)]
    if scheme.lower() != "bearer" or not matches:
        detail = "This needs a valid key, in the header `Authorization: Bearer KEY`."
        raise ProblemError(401, "unauthorized", detail)
    return matches[0]


def caller() -> str:
    """Its key, or else its address. One IPv6 subscriber has a whole /64 to choose from."""
    if key := exchange_of(request.environ).key:
        return key
    address = request.remote_addr or ""
    with suppress(ValueError):
        if address.startswith("[") or address.count(":") == 1:  # some proxies add the port
            address = urlsplit(f"//{address}").hostname or ""
        ipv6 = IPv6Address(address)
        return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))
    return address
