from dataclasses import fields, replace

import numpy as np

from omniegocap_ros.body.motion import PER_FRAME_FIELDS, Motion


def test_per_frame_fields_are_exactly_those_indexed_by_time(motion):
    frame_count = len(motion.stamps)
    expected = {spec.name for spec in fields(Motion) if np.shape(getattr(motion, spec.name))[:1] == (frame_count,)}
    assert set(PER_FRAME_FIELDS) == expected


def test_concatenate_inverts_split_segments(motion):
    original = replace(motion.select_frames(slice(0, 6)), segment=np.array([0, 0, 1, 3, 3, 3]))
    parts = original.split_segments()
    assert [len(part.stamps) for part in parts] == [2, 1, 3]
    concatenated = Motion.concatenate(parts)
    for name in PER_FRAME_FIELDS:
        assert np.array_equal(getattr(concatenated, name), getattr(original, name)), name
