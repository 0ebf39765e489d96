"""Fusion of several cameras' keypoints into wrist and ankle cues."""
