"""Draws triangles with a depth buffer and interpolated colours, in numpy."""

import numpy as np


def draw_triangles(
    image: np.ndarray, pixels: np.ndarray, depths: np.ndarray, colors: np.ndarray, faces: np.ndarray
) -> None:
    """Draw the front sides of `faces` (F, 3) into the contiguous `image` (H, W, 3). Suits small triangles.

    The vertices have `pixels` (V, 2) with y down, `depths` (V,), and RGB `colors` (V, 3) from 0 to 255.
    """
    height, width, _ = image.shape
    corners = np.ascontiguousarray(faces.T)
    x = pixels[:, 0].astype(np.float32)[corners]
    y = pixels[:, 1].astype(np.float32)[corners]
    areas = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])
    left, column_counts = _find_pixel_ranges(x, width)
    top, row_counts = _find_pixel_ranges(y, height)
    visible_faces = np.flatnonzero((areas < 0) & (column_counts > 0) & (row_counts > 0))

    # One candidate for each pixel in each triangle's bounding box.
    box_sizes = (column_counts * row_counts)[visible_faces]
    face_indices = np.repeat(visible_faces, box_sizes)
    box_indices = np.arange(len(face_indices)) - np.repeat(box_sizes.cumsum() - box_sizes, box_sizes)
    row_offsets, column_offsets = np.divmod(box_indices.astype(np.int32), column_counts[face_indices])
    columns = left[face_indices] + column_offsets
    rows = top[face_indices] + row_offsets

    # A corner's barycentric weight is the area that the pixel forms with the two other corners.
    dx = x.take(face_indices, axis=1) - columns.astype(np.float32)
    dy = y.take(face_indices, axis=1) - rows.astype(np.float32)
    corner_areas = np.stack([dx[a] * dy[b] - dx[b] * dy[a] for a, b in ((1, 2), (2, 0), (0, 1))])
    inside = np.flatnonzero(corner_areas.max(0) <= 0)
    weights = corner_areas.take(inside, axis=1) / areas[face_indices[inside]]
    vertex_indices = corners.take(face_indices[inside], axis=1)
    pixel_indices = rows[inside] * width + columns[inside]

    fragment_depths = (weights * depths.astype(np.float32)[vertex_indices]).sum(0)
    depth_buffer = np.full(height * width, np.inf, np.float32)
    np.minimum.at(depth_buffer, pixel_indices, fragment_depths)
    nearest = np.flatnonzero(fragment_depths == depth_buffer[pixel_indices])
    corner_colors = colors.astype(np.float32).take(vertex_indices.take(nearest, axis=1), axis=0)
    fragment_colors = np.einsum("kn,knc->nc", weights.take(nearest, axis=1), corner_colors)
    image.reshape(-1, 3)[pixel_indices[nearest]] = fragment_colors.clip(0, 255)


def _find_pixel_ranges(coordinates: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the first index and the count (F,) of the pixels between each triangle's `coordinates` (3, F)."""
    starts = np.ceil(coordinates.min(0)).clip(0, size).astype(np.int32)
    ends = np.floor(coordinates.max(0)).clip(-1, size - 1).astype(np.int32)
    return starts, ends - starts + 1
