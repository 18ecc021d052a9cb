"""The HTTP service. A request goes one way: bytes, schema, State, one call, dict, bytes."""
