"""Validation and resampling of raw tracker samples to 30 Hz rows."""
