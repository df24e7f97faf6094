"""Compare clsnn's speed with that of other simulators: see `python -m bench --help`."""
