"""The search: plain Python that Cython compiles, with the C types in the .pxd file beside it.

A card is a number from 0 to 51, rank times four plus suit. A set of cards is a 64-bit mask.
docs/solver.md explains the whole.
"""
