"""Buffers the point clouds from which the floor is detected."""

from collections import deque

import numpy as np

from omniegocap_ros.tracking.events import PointCloud, downsample_points
from omniegocap_ros.tracking.sample_router import SampleRouter

MAX_POINT_COUNT = 400_000
_MAX_CLOUD_COUNT = 2000
_MAX_UNRESOLVED_CLOUD_COUNT = 2


class PointBuffer:
    """The latest points, in the world frame of `router`."""

    def __init__(self, router: SampleRouter) -> None:
        self._router = router
        self.has_new_points = False
        self._point_blocks: deque[np.ndarray] = deque()
        self._unresolved_clouds: deque[PointCloud] = deque(maxlen=_MAX_UNRESOLVED_CLOUD_COUNT)

    def add_cloud(self, cloud: PointCloud) -> None:
        """Buffer a cloud, evicting the oldest ones. A cloud whose frame cannot be resolved yet is retried later."""
        points = self._router.transform_cloud(cloud)
        if not len(points):
            self._unresolved_clouds.append(cloud)
            return
        blocks = self._point_blocks
        blocks.append(points)
        self.has_new_points = True
        while len(blocks) > _MAX_CLOUD_COUNT or sum(map(len, blocks)) > max(MAX_POINT_COUNT, len(points)):
            blocks.popleft()

    def get_points(self) -> np.ndarray:
        """Return the buffered points (N, 3), downsampled, in the input's world frame and unit."""
        for _ in range(len(self._unresolved_clouds)):
            self.add_cloud(self._unresolved_clouds.popleft())
        return downsample_points(np.concatenate([np.zeros((0, 3)), *self._point_blocks]))
