"""Simulated bodies, sensors and recordings."""
