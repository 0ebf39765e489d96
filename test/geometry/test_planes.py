import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros.geometry.planes import fit_plane_ransac


@pytest.mark.parametrize("inlier_count", [60, 10_000])
def test_tilted_plane_is_found_among_twice_as_many_outliers(inlier_count):
    rng = np.random.default_rng(0)
    plane_points = np.c_[rng.uniform(-2, 2, (inlier_count, 2)), rng.normal(-1.5, 0.004, inlier_count)]
    rotation = Rotation.from_rotvec([0.3, -0.2, 0])
    points = rotation.apply(np.r_[plane_points, rng.uniform(-2, 2, (2 * inlier_count, 3))])
    normal, inliers = fit_plane_ransac(points, inlier_distance_m=0.02, seed=0)
    assert normal == pytest.approx(rotation.apply([0, 0, 1]), abs=0.003)
    assert (inliers < inlier_count).sum() > 0.95 * inlier_count
    assert (inliers >= inlier_count).sum() < 0.1 * inlier_count


def test_collinear_points_give_a_horizontal_normal():
    normal, inliers = fit_plane_ransac(np.outer(np.arange(50), [0.1, 0, 0]), inlier_distance_m=0.02, seed=0)
    assert normal[2] == 0
    assert len(inliers) == 50
