"""The choices of GeNN's CUDA back end, which are accepted and have no effect."""

from enum import Enum

BlockSizeSelect = Enum("BlockSizeSelect", "OCCUPANCY MANUAL")
DeviceSelect = Enum("DeviceSelect", "OPTIMAL MOST_MEMORY MANUAL")
