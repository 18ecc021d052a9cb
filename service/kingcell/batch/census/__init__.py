"""Deciding ranges of deals: their shards, the results file and its statistics."""
