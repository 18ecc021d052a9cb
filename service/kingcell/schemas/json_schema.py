"""Pieces of JSON Schema, for what the spec can't learn from fields."""

from kingcell.schemas.base import Json


def given(key: str) -> Json:
    """A JSON Schema that matches if the object has this key, with a value that is not null."""
    return {"required": [key], "properties": {key: {"not": {"type": "null"}}}}


def for_validators(component: str) -> Json:
    """Require an object to match a component, by an `if`, which client generators ignore."""
    return {"if": {"type": "object"}, "then": {"$ref": f"#/components/schemas/{component}"}}
