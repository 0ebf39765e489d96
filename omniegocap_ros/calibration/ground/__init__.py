"""Tracking of the ground under the wearer, and of its uncertainty."""
