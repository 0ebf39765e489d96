"""Augmentation of training motion."""
