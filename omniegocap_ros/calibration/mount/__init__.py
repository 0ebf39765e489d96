"""Estimation of the head tracker's offset and tilt, and of the controllers' offset, from the wearer's motion."""
