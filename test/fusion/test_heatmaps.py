import numpy as np
import pytest

from omniegocap_ros.fusion.heatmaps import extract_keypoints
from omniegocap_ros.fusion.rig import load_rig


@pytest.mark.parametrize("rig", ["front-rear", "front"], ids=["square", "rectangular"])
def test_gaussian_heatmap_gives_its_mean_and_standard_deviation(rig):
    camera = load_rig(rig)[0]
    width, height = camera.image_size.astype(int)
    cell_size = 8
    y, x = (np.mgrid[: height // cell_size, : width // cell_size] + 0.5) * cell_size - 0.5
    squared_distance = (x - 200) ** 2 + (y - 310) ** 2
    heatmaps = [0.9, 0.9, 0.9, 0] * np.exp(-squared_distance[..., None] / (2 * np.array([8, 16, 24, 8]) ** 2))
    detections = extract_keypoints(camera, 0, heatmaps)
    assert np.allclose(detections.pixels[:3], [200, 310], atol=1)
    assert detections.deviation[:3] == pytest.approx([8, 16, 24], rel=0.15)
    assert detections.confidence[3] == 0
