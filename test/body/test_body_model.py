import os
import pickle

import numpy as np
import pytest
import scipy.sparse

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_body_model, load_open_body
from omniegocap_ros.body.mesh import compute_posed_mesh
from omniegocap_ros.body.smpl_files import OPEN_BODY_PATH
from omniegocap_ros.errors import InputError
from support import compute_distance, make_sample_arrays, reconstruct_arrays

SMPL_JOINT_COUNT = 24


def make_model_arrays(joint_count):
    """Return the open body's arrays, padded to `joint_count` joints and with a different shape basis."""
    arrays = dict(np.load(OPEN_BODY_PATH))
    extra_parents = np.resize(sk.WRISTS, joint_count - SMPL_JOINT_COUNT)
    arrays["kintree_table"] = np.stack([np.r_[arrays["kintree_table"][0], extra_parents], np.arange(joint_count)])
    arrays["J_regressor"] = np.concatenate([arrays["J_regressor"], arrays["J_regressor"][extra_parents]])
    arrays["weights"] = np.pad(arrays["weights"], [(0, 0), (0, len(extra_parents))])
    arrays["posedirs"] = np.zeros((len(arrays["weights"]), 3, 9 * (joint_count - 1)), np.float16)
    arrays["shapedirs"] = -2 * arrays["shapedirs"][..., ::-1]
    return arrays


def compute_smpl_joint_error(motion):
    """Return the maximum distance in metres between `motion.joints` and those of its SMPL parameters."""
    _, joints = compute_posed_mesh(motion.body, motion.betas, *motion.compute_smpl_parameters())
    return compute_distance(joints, motion.joints).max()


def test_open_body_has_adult_stature_and_a_small_file():
    assert OPEN_BODY_PATH.stat().st_size < 5e6
    assert 1.6 < load_open_body().compute_height(np.zeros(BETA_COUNT)) < 1.8


def test_smpl_parameters_reproduce_the_joints(motion):
    assert compute_smpl_joint_error(motion.select_frames(slice(None, None, 40))) < 1e-4


@pytest.mark.parametrize(("joint_count", "layout"), [(24, "smpl"), (52, "smplh"), (55, "smplx")])
def test_custom_body_model_matches_the_open_body_with_the_same_weights(tmp_path, joint_count, layout):
    arrays = make_model_arrays(joint_count)
    if layout == "smpl":
        path = tmp_path / "model.pkl"
        arrays["J_regressor"] = scipy.sparse.csc_matrix(arrays["J_regressor"].astype(float))
        path.write_bytes(pickle.dumps(arrays, protocol=2))
    else:
        path = tmp_path / "model.npz"
        np.savez(path, **arrays)
    actual = reconstruct_arrays(make_sample_arrays(2), body_model=str(path))
    expected = reconstruct_arrays(make_sample_arrays(2))
    assert actual.body.name == layout
    assert compute_distance(actual.joints, expected.joints).max() < 0.02
    assert compute_smpl_joint_error(actual.select_frames(slice(0, 1))) < 1e-4


def test_incomplete_file_error_lists_missing_keys_and_download_urls(tmp_path):
    np.savez(tmp_path / "model.npz", v_template=np.zeros((5, 3)))
    with pytest.raises(InputError, match="missing keys: shapedirs.*smpl-x.is.tue.mpg.de"):
        load_body_model(tmp_path / "model.npz")


def test_loading_a_pickle_executes_no_code(tmp_path):
    marker_directory = tmp_path / "marker"

    class DirectoryCreator:
        def __reduce__(self):
            return os.mkdir, (str(marker_directory),)

    (tmp_path / "model.pkl").write_bytes(pickle.dumps(DirectoryCreator()))
    with pytest.raises(InputError, match="mkdir, which is not an allowed global"):
        load_body_model(tmp_path / "model.pkl")
    assert not marker_directory.exists()
