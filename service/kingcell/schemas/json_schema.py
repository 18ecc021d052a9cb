"""Pieces of JSON Schema, for what the spec can't learn from fields. A string names a component."""

from typing import Any

from kingcell.schemas.base import Json


def given(key: str) -> Json:
    """The field is there, and not null."""
    return {"required": [key], "properties": {key: {"not": {"type": "null"}}}}


def closed_object(description: str, properties: Json, **keywords: Any) -> Json:
    form = {"type": "object", "properties": properties, "additionalProperties": False}
    return {"description": description, **form, **keywords}


def or_null(schema: Json | str) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def for_validators(component: str) -> Json:
    """Require an object to match a component, by an `if`, which client generators ignore."""
    return {"if": {"type": "object"}, "then": {"$ref": f"#/components/schemas/{component}"}}
