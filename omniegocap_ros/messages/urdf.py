"""URDF descriptions of the wearer, and the revolute joint angles of the SMPL skeleton's URDF."""

from collections.abc import Iterable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.colors import INFERRED_COLOR
from omniegocap_ros.body.skeleton import Link
from omniegocap_ros.geometry.quaternions import to_scipy_rotation

# Each joint but the pelvis is a chain of three hinges (revolute joints). Gimbal lock occurs when the second reaches
# 90 degrees, so its axis is the one with the smallest range of motion.
_ARM_AXIS_ORDER = "xyz"
_DEFAULT_AXIS_ORDER = "yxz"
_IS_ARM_JOINT = np.isin(range(1, sk.JOINT_COUNT), sk.SHOULDERS + sk.ELBOWS + sk.WRISTS)
_AXIS_ORDERS = [_ARM_AXIS_ORDER if is_arm_joint else _DEFAULT_AXIS_ORDER for is_arm_joint in _IS_ARM_JOINT]
_AXIS_VECTORS = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}
HINGE_NAMES = [f"{name}_{axis}" for name, order in zip(sk.JOINT_NAMES[1:], _AXIS_ORDERS, strict=True) for axis in order]

_MATERIAL_NAME = "skin"
_MATERIAL_RGBA = (*INFERRED_COLOR, 1)
_BONE_RADIUS_M = 0.035


def compute_hinge_angles(local_rotations: np.ndarray) -> np.ndarray:
    """Convert parent-relative rotations (..., 22, 3, 3) to angles (..., 63) in radians, ordered as `HINGE_NAMES`."""
    rotations = local_rotations[..., 1:, :, :].reshape(-1, sk.JOINT_COUNT - 1, 3, 3)
    angles = np.empty(rotations.shape[:-1])
    for mask, axis_order in ((_IS_ARM_JOINT, _ARM_AXIS_ORDER), (~_IS_ARM_JOINT, _DEFAULT_AXIS_ORDER)):
        # Upper case selects intrinsic rotations in scipy.
        angles[:, mask] = to_scipy_rotation(rotations[:, mask]).as_euler(axis_order.upper()).reshape(len(angles), -1, 3)
    return angles.reshape(*local_rotations.shape[:-3], -1)


def build_body_urdf(bone_offsets: np.ndarray, prefix: str) -> str:
    """Build the skeleton's URDF from `bone_offsets` (22, 3), in metres.

    The root link is the pelvis, and the links of the 22 joints have the names of their TF frames.
    """
    links = []
    for joint, axis_order in enumerate(_AXIS_ORDERS, start=1):
        name = sk.JOINT_NAMES[joint]
        parent = sk.JOINT_NAMES[sk.PARENTS[joint]]
        origin = tuple(bone_offsets[joint])
        for axis in axis_order:
            child = name if axis == axis_order[-1] else f"{name}_{axis}_link"
            link = Link(
                name=prefix + child,
                parent=prefix + parent,
                origin=origin,
                joint=f"{name}_{axis}",
                axis=_AXIS_VECTORS[axis],
            )
            links.append(link)
            parent = child
            origin = (0, 0, 0)
    return build_urdf("wearer", links)


def build_urdf(robot_name: str, links: list[Link]) -> str:
    """Build a URDF whose root is the first link's parent. Each bone has a cylinder as its visual."""
    robot = Element("robot", name=robot_name)
    material = _add_element(robot, "material", name=_MATERIAL_NAME)
    _add_element(material, "color", rgba=_MATERIAL_RGBA)
    link_names = [links[0].parent, *(link.name for link in links)]
    link_elements = {name: _add_element(robot, "link", name=name) for name in link_names}
    for link in links:
        _add_joint(robot, link)
        if any(link.origin):
            _add_bone_visual(link_elements[link.parent], link.origin)
    return ElementTree.tostring(robot, encoding="unicode")


def _add_joint(robot: Element, link: Link) -> None:
    joint = _add_element(robot, "joint", name=link.joint, type="revolute" if link.axis else "fixed")
    _add_element(joint, "parent", link=link.parent)
    _add_element(joint, "child", link=link.name)
    _add_element(joint, "origin", xyz=link.origin)
    if link.axis:
        _add_element(joint, "axis", xyz=link.axis)
        _add_element(joint, "limit", lower="-3.1416", upper="3.1416", effort="0", velocity="50")


def _add_bone_visual(link_element: Element, endpoint: tuple[float, float, float]) -> None:
    """Add a cylinder from the link's origin to `endpoint`."""
    x, y, z = endpoint
    pitch = np.arctan2(np.hypot(x, y), z)
    yaw = np.arctan2(y, x)
    visual = _add_element(link_element, "visual")
    _add_element(visual, "origin", xyz=(x / 2, y / 2, z / 2), rpy=(0, pitch, yaw))
    geometry = _add_element(visual, "geometry")
    _add_element(geometry, "cylinder", radius=str(_BONE_RADIUS_M), length=[float(np.linalg.norm(endpoint))])
    _add_element(visual, "material", name=_MATERIAL_NAME)


def _add_element(parent: Element, tag: str, **attributes: str | Iterable[float]) -> Element:
    formatted_attributes = {
        name: value if isinstance(value, str) else " ".join(f"{number:.6f}" for number in value)
        for name, value in attributes.items()
    }
    return ElementTree.SubElement(parent, tag, formatted_attributes)
