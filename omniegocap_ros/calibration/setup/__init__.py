"""Scores the configured tracker setup against other axes, handedness, units and hand assignments."""
