"""Rotations, rigid transforms, triangulation and the canonical frame."""
