"""Every failure as an RFC 9457 problem."""

import logging
from http import HTTPStatus
from typing import Any

from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from kingcell import deals
from kingcell.api.exchange import exchange_of
from kingcell.api.language import as_json
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError
from kingcell.schemas.limits import MAX_DEFECTS
from kingcell.schemas.problem import Problem, ProblemCode

MEDIA_TYPE = "application/problem+json"
_DEFECTS_IN_DETAIL = 3
_SCHEMA = Problem()
# Python's own phrases for these depend on its version.
_TITLES = {413: "Content Too Large", 414: "URI Too Long", 422: "Unprocessable Content"}


class ProblemError(Exception):
    """A request is refused. `members` are added to the answer."""

    def __init__(self, status: int, code: ProblemCode, detail: str, **members: Any) -> None:
        super().__init__(detail)
        self.status = status
        self.title = _TITLES.get(status) or HTTPStatus(status).phrase
        self.status_line = f"{status} {self.title}"
        self.code = code
        self.detail = detail
        self.members = members

    @property
    def headers(self) -> dict[str, str]:
        headers = {"Content-Type": MEDIA_TYPE, "Cache-Control": "no-store"}
        if self.status == 503:
            headers["Retry-After"] = "1"
        if self.status == 401:
            headers["WWW-Authenticate"] = "Bearer"
        if self.code == "unsupported_media_type":
            headers["Accept-Encoding"] = "identity"
        return headers

    def body(self) -> dict[str, Any]:
        problem = {"title": self.title, "status": self.status, "code": self.code}
        body: dict[str, Any] = _SCHEMA.dump(problem | {"detail": self.detail} | self.members)
        return body


def busy(detail: str) -> ProblemError:
    return ProblemError(503, "busy", detail)


def error_response(error: Exception) -> Response:
    """The one place where what a request raised becomes HTTP."""
    problem = _as_problem(error)
    exchange = exchange_of(request.environ)
    exchange.problem = problem.code
    headers = problem.headers
    if isinstance(error, MethodNotAllowed):
        headers["Allow"] = _allowed(error)
    return Response(as_json(problem.body(), exchange.lang), problem.status_line, headers)


def _as_problem(error: Exception) -> ProblemError:
    match error:
        case ProblemError():
            return error
        case InvalidInputError():
            return _invalid_request(error.defects)
        case IllegalMoveError():
            return ProblemError(422, "illegal_move", error.detail, index=error.index, reason=error)
        case deals.NoDealError(retryable=True):
            return busy(str(error))
        case deals.NoDealError():
            return ProblemError(422, "no_such_deal", str(error))
        case NotFound():
            return ProblemError(404, "not_found", "There is no such route. /docs lists them.")
        case MethodNotAllowed():
            return ProblemError(405, "method_not_allowed", f"This route takes {_allowed(error)}.")
        case HTTPException():
            return ProblemError(400, "bad_request", error.description or error.name)
    return unexpected(error, exchange_of(request.environ).request_id)


def unexpected(error: Exception, request_id: str) -> ProblemError:
    """A fault of our own: the log gets the cause, and the caller does not."""
    context = {"request_id": request_id}
    logging.getLogger("kingcell").error("A request failed.", exc_info=error, extra=context)
    return ProblemError(500, "internal_error", "The service failed. Its log has the cause.")


def _allowed(error: MethodNotAllowed) -> str:
    return ", ".join(sorted(error.valid_methods or ()))


def _invalid_request(defects: tuple[Defect, ...]) -> ProblemError:
    detail = " ".join(defect.message for defect in defects[:_DEFECTS_IN_DETAIL])
    if len(defects) > _DEFECTS_IN_DETAIL:
        detail += " There are more errors."
    return ProblemError(422, "invalid_request", detail, errors=defects[:MAX_DEFECTS])
