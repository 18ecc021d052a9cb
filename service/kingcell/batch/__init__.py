"""Long jobs that use every core and resume their files: the census and packs."""
