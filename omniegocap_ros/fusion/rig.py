"""Head-mounted cameras with the lens models of ROS's CameraInfo, and the rig files that define them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.files import read_yaml, validate_keys
from omniegocap_ros.geometry.vectors import normalize_vectors, validate_offset
from omniegocap_ros.parameter_names import format_parameter_value

RIG_DIRECTORY = Path(__file__).with_name("rigs")
_COEFFICIENT_COUNT_BY_MODEL = {"plumb_bob": 5, "rational_polynomial": 8, "equidistant": 4}
_MAX_COEFFICIENT_COUNT = max(_COEFFICIENT_COUNT_BY_MODEL.values())
_CAMERA_KEYS = {"name", "position", "rpy_degrees", "width", "height", "distortion_model", "k", "d", "deviation"}
_DEFAULT_DEVIATION_PX = 3
_MIN_DEPTH_M = 1e-3
_UNDISTORTION_ITERATION_COUNT = 12
_R_LINK_OPTICAL = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])


@dataclass(frozen=True)
class Camera:
    """One camera's extrinsics and intrinsics. The optical frame has x right, y down and z forward."""

    name: str
    position: np.ndarray  # (3,) in the head frame, in metres
    R_head_optical: np.ndarray  # (3, 3)
    image_size: np.ndarray  # (2,) image width and height in pixels
    is_fisheye: bool
    focal_length: np.ndarray  # (2,) in pixels
    principal_point: np.ndarray  # (2,) in pixels
    distortion: np.ndarray  # (8,) CameraInfo's `d`, padded with zeros
    deviation: float  # standard deviation in pixels of a keypoint whose message specifies none

    def project_points(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the pixels (..., 2) of `points` (..., 3) in the head frame, and a mask (...) of those in view.

        A fisheye's view is limited to its image circle.
        """
        optical_points = (points - self.position) @ self.R_head_optical
        lateral = optical_points[..., :2]
        depth = optical_points[..., 2:]
        if self.is_fisheye:
            incidence_angle = np.arctan2(np.linalg.norm(lateral, axis=-1, keepdims=True), depth)
            undistorted = normalize_vectors(lateral) * incidence_angle
        else:
            undistorted = lateral / depth.clip(_MIN_DEPTH_M)
        radial_factor, tangential_offset = self._compute_distortion(undistorted)
        pixels = (undistorted * radial_factor + tangential_offset) * self.focal_length + self.principal_point

        is_in_view = ((pixels >= 0) & (pixels <= self.image_size - 1)).all(-1)
        if self.is_fisheye:
            is_in_view &= np.linalg.norm(pixels - self.principal_point, axis=-1) <= self.image_size.max() / 2
            # A point on the rear optical axis has no lateral direction, and would project to the principal point.
            is_in_view &= np.isclose(np.linalg.norm(undistorted, axis=-1), incidence_angle[..., 0], atol=1e-3)
        else:
            is_in_view &= depth[..., 0] > 0
            # The distortion polynomial can map points far outside the field of view back into the image.
            is_in_view &= np.linalg.norm(undistorted, axis=-1) < np.linalg.norm(self.image_size / self.focal_length)
        return pixels, is_in_view

    def unproject_pixels(self, pixels: np.ndarray) -> np.ndarray:
        """Return the unit directions (..., 3) in the head frame of `pixels` (..., 2)."""
        distorted = (pixels - self.principal_point) / self.focal_length
        undistorted = distorted
        if self.distortion.any():
            for _ in range(_UNDISTORTION_ITERATION_COUNT):
                radial_factor, tangential_offset = self._compute_distortion(undistorted)
                undistorted = (distorted - tangential_offset) / radial_factor
        radius = np.linalg.norm(undistorted, axis=-1, keepdims=True)
        if self.is_fisheye:
            directions = np.concatenate([normalize_vectors(undistorted) * np.sin(radius), np.cos(radius)], -1)
        else:
            directions = np.concatenate([undistorted, np.ones_like(radius)], -1)
        return normalize_vectors(directions) @ self.R_head_optical.T

    def _compute_distortion(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the radial factor (..., 1) and tangential offset (..., 2) at normalised image `points` (..., 2)."""
        squared_radius = (points * points).sum(-1, keepdims=True)
        if self.is_fisheye:
            k1, k2, k3, k4 = self.distortion[:4]
            return np.polyval([k4, k3, k2, k1, 1], squared_radius), np.zeros(2)
        k1, k2, p1, p2, k3, k4, k5, k6 = self.distortion
        radial_factor = np.polyval([k3, k2, k1, 1], squared_radius) / np.polyval([k6, k5, k4, 1], squared_radius)
        tangential_offset = 2 * points.prod(-1, keepdims=True) * [p1, p2] + (squared_radius + 2 * points**2) * [p2, p1]
        return radial_factor, tangential_offset


def load_rig(name: str) -> list[Camera]:
    """Load the cameras of the example rig `name`, or of the YAML file at that path."""
    example_names = sorted(path.stem for path in RIG_DIRECTORY.glob("*.yaml"))
    path = RIG_DIRECTORY / f"{name}.yaml" if name in example_names else Path(name).expanduser()
    if not path.is_file():
        raise InputError(
            f"{format_parameter_value('rig', name)} must be an existing file or one of {', '.join(example_names)}."
        )
    entries = read_yaml(path, {"cameras"}).get("cameras")
    if not isinstance(entries, list) or not entries:
        raise InputError(f"In {path}, cameras is {entries!r}, but must be a list of one or more cameras.")
    cameras = []
    for number, entry in enumerate(entries, 1):
        try:
            cameras.append(_parse_camera(validate_keys(entry, _CAMERA_KEYS, "the entry")))
        except KeyError as error:
            raise InputError(f"Camera {number} in {path} is invalid: the key {error} is missing") from error
        except (TypeError, ValueError) as error:
            raise InputError(f"Camera {number} in {path} is invalid: {error}") from error
    camera_names = [camera.name for camera in cameras]
    if len(set(camera_names)) < len(camera_names):
        raise InputError(f"The camera names in {path} are {', '.join(camera_names)}, but must be unique.")
    return cameras


def _parse_camera(entry: dict[str, Any]) -> Camera:
    name = str(entry["name"])
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise ValueError(f"name is {name!r}, but must be valid in a topic name: a letter, then letters, digits or _")

    model = entry["distortion_model"]
    if model not in _COEFFICIENT_COUNT_BY_MODEL:
        raise ValueError(f"distortion_model is {model!r}, but must be one of {', '.join(_COEFFICIENT_COUNT_BY_MODEL)}")
    distortion = np.array(entry.get("d", []), float).ravel()
    max_count = _COEFFICIENT_COUNT_BY_MODEL[model]
    if len(distortion) > max_count or not np.isfinite(distortion).all():
        raise ValueError(f"d is {distortion.tolist()}, but must be at most {max_count} finite numbers for {model}")

    intrinsics = np.array(entry["k"], float).ravel()
    if len(intrinsics) != 9 or not np.isfinite(intrinsics).all():
        raise ValueError(f"k is {intrinsics.tolist()}, but must be 9 finite numbers")
    fx, _, cx, _, fy, cy, *_ = intrinsics
    width, height = np.array([entry["width"], entry["height"]], float)
    deviation = float(entry.get("deviation", _DEFAULT_DEVIATION_PX))
    for key, value in {"k[0]": fx, "k[4]": fy, "width": width, "height": height, "deviation": deviation}.items():
        if not value > 0:
            raise ValueError(f"{key} is {value:g}, but must be greater than 0")

    rpy_degrees = np.array(entry["rpy_degrees"], float).ravel()
    if len(rpy_degrees) != 3:
        raise ValueError(f"rpy_degrees is {rpy_degrees.tolist()}, but must be 3 numbers")
    R_head_link = Rotation.from_euler("xyz", rpy_degrees, degrees=True).as_matrix()
    return Camera(
        name=name,
        position=validate_offset(entry["position"], "position"),
        R_head_optical=R_head_link @ _R_LINK_OPTICAL,
        image_size=np.array([width, height]),
        is_fisheye=model == "equidistant",
        focal_length=np.array([fx, fy]),
        principal_point=np.array([cx, cy]),
        distortion=np.pad(distortion, (0, _MAX_COEFFICIENT_COUNT - len(distortion))),
        deviation=deviation,
    )
