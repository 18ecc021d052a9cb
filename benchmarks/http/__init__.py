"""The HTTP service under load. Needs wrk and Linux: python -m benchmarks.http [PART]..."""
