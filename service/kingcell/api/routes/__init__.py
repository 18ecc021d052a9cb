"""The routes. Each module has a blueprint, whose name is the tag of its operations in the spec."""
