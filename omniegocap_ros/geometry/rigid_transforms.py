"""Poses as seven floats, `x y z qx qy qz qw`. For a single pose, scalar arithmetic is ten times faster than numpy."""

from collections.abc import Sequence

Pose = Sequence[float]
IDENTITY_POSE = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0)


def rotate_vector(pose: Pose, x: float, y: float, z: float) -> tuple[float, float, float]:
    """Rotate the vector (x, y, z) by the unit quaternion of `pose`, ignoring its translation."""
    qx, qy, qz, qw = pose[3:7]
    # With t = 2 * cross(q, v), the result is v + qw * t + cross(q, t).
    tx = 2 * (qy * z - qz * y)
    ty = 2 * (qz * x - qx * z)
    tz = 2 * (qx * y - qy * x)
    return x + qw * tx + qy * tz - qz * ty, y + qw * ty + qz * tx - qx * tz, z + qw * tz + qx * ty - qy * tx


def compose_poses(T_a_b: Pose, T_b_c: Pose) -> Pose:
    """Return `T_a_c`, which applies `T_b_c` and then `T_a_b`."""
    x, y, z = rotate_vector(T_a_b, *T_b_c[:3])
    px, py, pz, pw = T_a_b[3:7]
    qx, qy, qz, qw = T_b_c[3:7]
    return (
        T_a_b[0] + x,
        T_a_b[1] + y,
        T_a_b[2] + z,
        pw * qx + px * qw + py * qz - pz * qy,
        pw * qy - px * qz + py * qw + pz * qx,
        pw * qz + px * qy - py * qx + pz * qw,
        pw * qw - px * qx - py * qy - pz * qz,
    )


def invert_pose(pose: Pose) -> Pose:
    """Return `T_b_a`, given `pose` as `T_a_b`."""
    x, y, z, qx, qy, qz, qw = pose
    translation = rotate_vector((0, 0, 0, -qx, -qy, -qz, qw), -x, -y, -z)
    return *translation, -qx, -qy, -qz, qw


def interpolate_pose(start: Pose, end: Pose, fraction: float) -> Pose:
    """Interpolate linearly from `start` (`fraction` 0) to `end` (1), along the shorter arc, and normalise.

    A zero quaternion denotes an unknown rotation. If both quaternions are zero, so is the result's.
    """
    x0, y0, z0, qx0, qy0, qz0, qw0 = start
    x1, y1, z1, qx1, qy1, qz1, qw1 = end
    start_weight = 1 - fraction
    signed_fraction = fraction if qx0 * qx1 + qy0 * qy1 + qz0 * qz1 + qw0 * qw1 >= 0 else -fraction
    qx = start_weight * qx0 + signed_fraction * qx1
    qy = start_weight * qy0 + signed_fraction * qy1
    qz = start_weight * qz0 + signed_fraction * qz1
    qw = start_weight * qw0 + signed_fraction * qw1
    norm = (qx * qx + qy * qy + qz * qz + qw * qw) ** 0.5 or 1.0
    return (
        start_weight * x0 + fraction * x1,
        start_weight * y0 + fraction * y1,
        start_weight * z0 + fraction * z1,
        qx / norm,
        qy / norm,
        qz / norm,
        qw / norm,
    )
