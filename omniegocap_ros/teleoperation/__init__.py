"""Drives a humanoid robot from the live body: engagement, blending, and the formats that its controllers read."""
