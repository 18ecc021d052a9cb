"""The published limits of a request. A server may lower them, but not raise them."""

MAX_BODY_BYTES = 1 << 20
MAX_MOVES = 5000
MAX_TIME_LIMIT_MS = 10_000
DEFAULT_TIME_LIMIT_MS = 1000
MAX_DEFECTS = 20  # listed in one answer
# Lists and objects in one body. A megabyte of empty ones would take 50 MB once parsed.
MAX_CONTAINERS = 1 << 16
