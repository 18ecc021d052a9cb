"""The rules, as immutable values and plain functions. Imports nothing else of the package."""
