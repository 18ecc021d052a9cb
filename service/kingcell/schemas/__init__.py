"""Marshmallow schemas. They check every request, and openapi.yaml is generated from them."""
