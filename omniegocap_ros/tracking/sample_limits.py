"""Validity limits that apply to both head samples and cue samples."""

MAX_COORDINATE = 1e9  # input units; visual SLAM can report values near 4e27 after a loss of tracking
MAX_STAMP_S = 1e11
MIN_QUATERNION_NORM_SQUARED = 0.8
MAX_QUATERNION_NORM_SQUARED = 1.2
