import numpy as np
import pandas as pd
from writer_support import subsample_motion

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk


def test_csv_columns_match_the_motion(tmp_path, motion):
    expected = subsample_motion(motion)
    table = pd.read_csv(*api.save(expected, tmp_path / "a.csv"))
    left_knee = sk.JOINT_NAMES.index("left_knee")
    assert np.allclose(table["stamp"], expected.stamps, rtol=0, atol=1e-6)
    assert np.allclose(table[["left_knee_x", "left_knee_y", "left_knee_z"]], expected.joints[:, left_knee], atol=1e-4)
    assert np.allclose(table["left_knee_radius95"], expected.radius95[:, left_knee], atol=1e-4)
    assert np.array_equal(table[[f"{cue}_observed" for cue in sk.CUE_NAMES]], expected.observed)
