"""Where PyNN's `get_simulator` looks for the back end `clsnn`."""

from clsnn.pynn import *  # noqa: F403
