"""The networks in other simulators. Each module runs as a program, in that simulator's Python."""
