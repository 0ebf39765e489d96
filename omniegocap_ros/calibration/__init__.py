"""Estimation of the floor height, head mount and scale, and plausibility checks of the result."""
