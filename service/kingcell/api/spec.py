"""openapi.yaml, generated from the routes and their schemas."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import Any

import yaml
from apispec import APISpec, BasePlugin
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from marshmallow import fields

from kingcell.api.endpoint import Operation
from kingcell.api.errors import MEDIA_TYPE, ProblemError, busy
from kingcell.api.routes import deals, play, puzzles, search, service
from kingcell.game.errors import Defect
from kingcell.schemas.base import Input, Json
from kingcell.schemas.bodies import ONE_POSITION
from kingcell.schemas.json_schema import for_validators
from kingcell.schemas.move import FoundationPile, IndexedPile
from kingcell.schemas.move_input import MoveInput
from kingcell.schemas.problem import Problem
from kingcell.schemas.queries import IgnoredQuery, LanguageQuery, Query

_MODULES = (play, search, deals, puzzles, service)
_NULL = {"type": "null"}
_OF_FIELD = ("component", "description")
_DESCRIPTION = (
    "KingCell solitaire and four relatives: legal moves, play, hints and solutions. The service "
    "remembers nothing, so send back the `state` that it gave. Every POST names its position by "
    "exactly one of `state`, `deal`, `board` and `code`. Answers may gain fields in later releases."
)
# The spec takes each error answer's description and example from one of these.
_PROBLEMS = {
    "400": ProblemError(400, "malformed_json", "The body is not JSON, or the HTTP is malformed."),
    "401": ProblemError(401, "unauthorized", "The server wants a key, and got no valid one."),
    "403": ProblemError(403, "origin_not_allowed", "The server does not allow this page's origin."),
    "404": ProblemError(404, "not_found", "There is no such route."),
    "405": ProblemError(405, "method_not_allowed", "The route takes another method."),
    "408": ProblemError(408, "request_timeout", "The request took too long to arrive."),
    "413": ProblemError(413, "too_large", "The body is over the limit."),
    "415": ProblemError(415, "unsupported_media_type", "The body is compressed."),
    "422": ProblemError(
        422,
        "invalid_request",
        "A value is wrong, a move to play is illegal, or the rules give no such deal.",
        errors=[Defect("missing_card", "7D is missing.", ("state",))],
    ),
    "503": busy("The server is overloaded, or found no deal in time. A retry may help."),
    "default": ProblemError(500, "internal_error", "Any other error."),
}
_BEARER_TOKENS = {
    "apiKey": "One of KINGCELL_API_KEYS. It is needed only if the server has set those.",
    "metricsToken": "The server's KINGCELL_METRICS_TOKEN.",
}
# These routes are outside /v1, so an API key does nothing for them.
_OWN_SECURITY: dict[str, list[Json]] = {"/healthz": [], "/metrics": [{"metricsToken": []}]}


class _SchemaDetails(BasePlugin):
    """Adds a schema's docstring, and what an Input's validators check."""

    def schema_helper(self, name: str, definition: Json, schema: Any = None, **_: Any) -> Json:
        details: Json = {"description": _prose(schema)} if schema else {}
        if isinstance(schema, Input):
            details["additionalProperties"] = False
            if schema.constraints:
                details["allOf"] = schema.constraints
        return details


def _field_details(converter: Any, field: fields.Field[Any], ret: Json) -> Json:
    """Finish the JSON Schema `ret` that apispec made of a field, from two more metadata keys.

    `component` names a shared schema, in which the field's type is written once. `sent_back` lists
    the field's input schema, then the answer schemas that a typed client may also pass for it.
    """
    in_body = isinstance(field.parent, Input) and not isinstance(field.parent, Query)
    description = ret.pop("description", "")
    # openapi-typescript would take a field with a `default` to be required.
    if (default := ret.pop("default", None)) is not None:
        description += f" The default is `{str(default).lower()}`."
    if name := field.metadata.get("component"):
        if name not in converter.spec.components.schemas:
            keywords = {key: field.metadata[key] for key in field.metadata if key not in _OF_FIELD}
            converter.spec.components.schema(name, keywords)
        ret.clear()
        ret["anyOf"] = [name]
    elif "$ref" in ret:
        ret["anyOf"] = [{"$ref": ret.pop("$ref")}]
    if sent_back := field.metadata.get("sent_back"):
        own, *answers = sent_back
        ret |= {"anyOf": [*ret["anyOf"], *answers], **for_validators(own)}
    if isinstance(field.parent, Query):
        if "type" in ret and field.allow_none:
            ret["type"] = ret["type"][0]  # a URL has no null
    elif field.allow_none or (in_body and not field.required):
        if "anyOf" in ret and _NULL not in ret["anyOf"]:
            ret["anyOf"] = [*ret["anyOf"], _NULL]
        elif isinstance(ret.get("type"), str):
            ret["type"] = [ret["type"], "null"]
    if len(ret.get("anyOf", ())) == 1:
        [only] = ret.pop("anyOf")
        ret |= converter.spec.components.get_ref("schema", only)
    return {"description": description.strip()} if description else {}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


@cache
def spec_yaml() -> str:
    text = yaml.dump(_spec(), Dumper=_Dumper, sort_keys=False, width=100)
    return f"# Generated by `kingcell openapi`. Change the schemas, not this file.\n{text}"


def _spec() -> Json:
    marshmallow: Any = MarshmallowPlugin()
    spec = APISpec(
        "KingCell",
        version("kingcell"),
        "3.1.0",
        [marshmallow, _SchemaDetails()],
        info={"description": _DESCRIPTION},
        servers=[{"url": ".", "description": "Wherever this file is served."}],
        security=[{}, {"apiKey": []}],
        tags=[{"name": module.routes.name, "description": _prose(module)} for module in _MODULES],
    )
    marshmallow.converter.add_attribute_function(_field_details)
    # Fields refer to these only by name, so apispec would not find them by itself.
    for schema in (IndexedPile(), FoundationPile(), MoveInput()):
        spec.components.schema(type(schema).__name__, schema=schema)
    spec.components.schema("OnePosition", ONE_POSITION)
    [lang] = _parameters(marshmallow, LanguageQuery(), in_path=set())
    spec.components.parameter("lang", "query", lang)
    for status, problem in _PROBLEMS.items():
        spec.components.response(f"Problem{status.title()}", _problem_response(problem))
    for name, description in _BEARER_TOKENS.items():
        bearer = {"type": "http", "scheme": "bearer", "description": description}
        spec.components.security_scheme(name, bearer)

    app = Flask(__name__, static_folder=None)
    for module in _MODULES:
        app.register_blueprint(module.routes)
    for name, view in app.view_functions.items():
        rule = next(app.url_map.iter_rules(name))
        operation: Operation = vars(view)["operation"]
        described = {"tags": [name.partition(".")[0]], **_heading(view)}
        method = "get" if isinstance(operation.takes, Query) else "post"
        parameters = (
            _parameters(marshmallow, operation.takes, rule.arguments) if method == "get" else []
        )
        if not isinstance(operation.takes, IgnoredQuery):
            parameters.append("lang")
        if parameters:
            described["parameters"] = parameters
        if method == "post":
            described["requestBody"] = _request_body(operation.takes)
        if rule.rule in _OWN_SECURITY:
            described["security"] = _OWN_SECURITY[rule.rule]
        described["responses"] = _responses(operation)
        spec.path(re.sub(r"<(\w+)>", r"{\1}", rule.rule), operations={method: described})
    document = spec.to_dict()
    return {key: document[key] for key in ("openapi", "info", "servers", "tags")} | document


def _parameters(marshmallow: Any, schema: Input, in_path: set[str]) -> list[Any]:
    parameters = marshmallow.converter.schema2parameters(schema, location="query")
    for parameter in parameters:
        parameter["in"] = "path" if parameter["name"] in in_path else "query"
        if examples := parameter["schema"].pop("examples", None):
            parameter["example"] = examples[0]
    return sorted(parameters, key=lambda each: each["in"])


def _heading(view: Callable[..., Any]) -> Json:
    summary, _, description = _prose(view).partition("\n\n")
    return {
        "operationId": view.__name__,
        "summary": summary.removesuffix("."),
        "description": description,
    }


def _request_body(schema: Input) -> Json:
    examples = {name: {"value": value} for name, value in schema.examples.items()}
    content = {"application/json": {"schema": schema, "examples": examples}}
    return {"required": True, "content": content}


def _responses(operation: Operation) -> Json:
    if isinstance(operation.gives, str):
        success: Json = {"description": "Success."}
        success["content"] = {operation.gives.partition(";")[0]: {"schema": {"type": "string"}}}
    else:
        success = {"description": _prose(operation.gives)}
        success["content"] = {"application/json": {"schema": operation.gives}}
    responses: Json = {"200": success}
    if operation.cacheable:
        success["headers"] = {"ETag": _header("To send as If-None-Match.", "string")}
        responses["304"] = {"description": "The caller's copy is current."}
    unused = {"408", "413", "415"} if isinstance(operation.takes, Query) else set()
    return responses | {code: f"Problem{code.title()}" for code in _PROBLEMS if code not in unused}


def _problem_response(problem: ProblemError) -> Json:
    content = {MEDIA_TYPE: {"schema": Problem(), "example": problem.body()}}
    response: Json = {"description": str(problem), "content": content}
    if problem.code == "busy":
        response["headers"] = {"Retry-After": _header("In seconds.", "integer")}
    return response


def _header(description: str, kind: str) -> Json:
    return {"description": description, "schema": {"type": kind}}


def _prose(documented: object) -> str:
    """A docstring, with each paragraph on one line."""
    return re.sub(r"(?<!\n)\n(?!\n)", " ", inspect.cleandoc(documented.__doc__ or ""))
