"""A software renderer that draws the mannequin on a grid, as the page does, without a graphics driver."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter1d

from omniegocap_ros.body import colors
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.colors import find_seen_joints, to_rgb8
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.segments import find_segment_slices
from omniegocap_ros.geometry.vectors import normalize_vectors
from omniegocap_ros.visualization.mannequin import build_rest_mesh, compute_vertex_normals
from omniegocap_ros.visualization.rasterizer import draw_triangles

_CAMERA_DISTANCE_M = 4.5
_CAMERA_ELEVATION_RAD = np.radians(12)
_CAMERA_AZIMUTH_RAD = np.radians(-35)  # relative to the wearer's mean heading
_FOCAL_LENGTH_IMAGE_WIDTHS = 2.0
_MIN_DEPTH_M = 0.3
_TARGET_HEIGHT_M = 0.9
_TARGET_SMOOTHING_FRAMES = 15
_SUPERSAMPLING_FACTOR = 2

_LIGHT_DIRECTION = normalize_vectors(np.array([-0.5, -0.6, -0.7]))  # towards the light: x right, y down, z forward
_AMBIENT_BRIGHTNESS = 0.42
_DIRECT_BRIGHTNESS = 0.62

_GRID_SPACING_M = 0.5
_GRID_OFFSETS_M = _GRID_SPACING_M * np.arange(-5, 6)  # from the grid point under the camera's target
_SHADOW_RGB = (30, 38, 51)
_SHADOW_RADIUS_M = 0.06
_TEXT_SIZE_PX = 14
_MARGIN_PX = 10
_LEGEND = (("Seen", colors.SEEN_COLOR), ("Inferred", colors.INFERRED_COLOR))


class FigureRenderer:
    """Renders square images of `size` pixels, from a camera that follows the pelvis at a fixed orientation."""

    def __init__(self, motion: Motion, size: int = 400) -> None:
        self._motion = motion
        self._canvas_size_px = size * _SUPERSAMPLING_FACTOR
        self._font = ImageFont.load_default(_TEXT_SIZE_PX)
        self._mesh = build_rest_mesh(motion.body, motion.open_betas[-1])
        self._rest_normals = compute_vertex_normals(self._mesh.vertices, self._mesh.faces).astype(np.float32)
        self._rest_vertices = self._mesh.vertices.astype(np.float32)
        self._skinning_weights = motion.body.skinning_weights.astype(np.float32)

        targets = np.c_[motion.joints[:, sk.PELVIS, :2], motion.ground + _TARGET_HEIGHT_M]
        self._camera_targets = np.concatenate(
            [
                gaussian_filter1d(targets[segment], _TARGET_SMOOTHING_FRAMES, axis=0, mode="nearest")
                for segment in find_segment_slices(motion.segment)
            ]
        )
        heading = motion.rotations[:, sk.PELVIS, :, 0].mean(0)
        azimuth = np.arctan2(heading[1], heading[0]) + _CAMERA_AZIMUTH_RAD
        horizontal = np.cos(_CAMERA_ELEVATION_RAD) * np.array([np.cos(azimuth), np.sin(azimuth)])
        forward = -np.append(horizontal, np.sin(_CAMERA_ELEVATION_RAD))
        right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
        self._R_world_camera = np.column_stack([right, np.cross(forward, right), forward])

    def render_frame(self, frame_index: int) -> Image.Image:
        """Return one frame as an RGB image, with a legend and the time since the first frame."""
        canvas = Image.new("RGB", (self._canvas_size_px, self._canvas_size_px), to_rgb8(colors.BACKGROUND_COLOR))
        self._draw_floor(ImageDraw.Draw(canvas), frame_index)
        self._draw_body(canvas, frame_index)
        image = canvas.reduce(_SUPERSAMPLING_FACTOR)
        self._draw_labels(image, frame_index)
        return image

    def _transform_to_camera(self, points: np.ndarray, frame_index: int) -> np.ndarray:
        return (points - self._camera_targets[frame_index]) @ self._R_world_camera + [0, 0, _CAMERA_DISTANCE_M]

    def _project_points(self, camera_points: np.ndarray) -> np.ndarray:
        """Return the pixels (..., 2) of points (..., 3) in the camera's frame."""
        pixels_per_metre = _FOCAL_LENGTH_IMAGE_WIDTHS * self._canvas_size_px / camera_points[..., 2:].clip(_MIN_DEPTH_M)
        return camera_points[..., :2] * pixels_per_metre + self._canvas_size_px / 2

    def _project_ground_points(self, points: np.ndarray, frame_index: int) -> np.ndarray:
        """Return the pixels (..., 2) of horizontal coordinates (..., 2) on the ground."""
        world_points = np.insert(points, 2, self._motion.ground[frame_index], axis=-1)
        return self._project_points(self._transform_to_camera(world_points, frame_index))

    def _draw_floor(self, draw: ImageDraw.ImageDraw, frame_index: int) -> None:
        centre = _GRID_SPACING_M * np.rint(self._camera_targets[frame_index, :2] / _GRID_SPACING_M)
        grid_points = centre + np.stack(np.meshgrid(_GRID_OFFSETS_M, _GRID_OFFSETS_M), axis=-1)
        grid = self._project_ground_points(grid_points, frame_index)
        draw.polygon(grid[[0, 0, -1, -1], [0, -1, -1, 0]].ravel().tolist(), to_rgb8(colors.FLOOR_COLOR))
        for line in np.concatenate([grid[:, [0, -1]], grid[[0, -1]].swapaxes(0, 1)]):
            draw.line(line.ravel().tolist(), to_rgb8(colors.GRID_COLOR), _SUPERSAMPLING_FACTOR)

        # The shadow is the skeleton's vertical projection, widened by a disc at each joint.
        angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        disc = _SHADOW_RADIUS_M * np.c_[np.cos(angles), np.sin(angles)]
        outlines = self._project_ground_points(self._motion.joints[frame_index, :, None, :2] + disc, frame_index)
        for outline, parent_outline in zip(outlines, outlines[sk.PARENT_OR_SELF], strict=True):
            for fraction in (0, 1 / 3, 2 / 3):
                draw.polygon((outline + fraction * (parent_outline - outline)).ravel().tolist(), _SHADOW_RGB)

    def _draw_body(self, canvas: Image.Image, frame_index: int) -> None:
        motion = self._motion
        R_camera_joint = self._R_world_camera.T @ motion.rotations[frame_index]
        joints = self._transform_to_camera(motion.joints[frame_index], frame_index)
        translations = joints - np.einsum("jab,jb->ja", R_camera_joint, self._mesh.joints)
        is_seen = find_seen_joints(motion.observed[frame_index])
        joint_colors = 255 * np.where(is_seen[:, None], colors.SEEN_COLOR, colors.INFERRED_COLOR)

        weights = self._skinning_weights
        rotations = (weights @ R_camera_joint.reshape(-1, 9).astype(np.float32)).reshape(-1, 3, 3)
        vertices = np.einsum("vab,vb->va", rotations, self._rest_vertices) + weights @ translations.astype(np.float32)
        light_directions = weights @ (_LIGHT_DIRECTION @ R_camera_joint).astype(np.float32)  # in the rest pose
        brightness = np.einsum("va,va->v", light_directions, self._rest_normals).clip(0)
        vertex_colors = weights @ joint_colors.astype(np.float32)
        vertex_colors *= (_AMBIENT_BRIGHTNESS + _DIRECT_BRIGHTNESS * brightness)[:, None]

        # Only the body's bounding box is converted to an array.
        pixels = self._project_points(vertices)
        columns, rows = np.ascontiguousarray(pixels.T).clip(0, self._canvas_size_px - 1)
        left, top = int(columns.min()), int(rows.min())
        region = np.array(canvas.crop((left, top, int(columns.max()) + 1, int(rows.max()) + 1)))
        draw_triangles(region, pixels - [left, top], vertices[:, 2], vertex_colors, self._mesh.faces)
        canvas.paste(Image.fromarray(region), (left, top))

    def _draw_labels(self, image: Image.Image, frame_index: int) -> None:
        draw = ImageDraw.Draw(image)
        text_rgb = to_rgb8(colors.TEXT_COLOR)
        elapsed_s = self._motion.stamps[frame_index] - self._motion.stamps[0]
        draw.text((image.width - _MARGIN_PX, _MARGIN_PX), f"{elapsed_s:.1f} s", text_rgb, self._font, anchor="ra")
        for index, (label, color) in enumerate(_LEGEND):
            top = _MARGIN_PX + index * (_TEXT_SIZE_PX + 6)
            draw.rectangle((_MARGIN_PX, top + 4, _MARGIN_PX + 9, top + 13), to_rgb8(color))
            draw.text((_MARGIN_PX + 16, top), label, text_rgb, self._font)
