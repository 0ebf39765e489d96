"""Accuracy metrics and evaluation protocols."""
