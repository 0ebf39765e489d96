"""Binary glTF (GLB) writer."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.colors import INFERRED_COLOR
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.visualization.mannequin import compute_vertex_normals
from omniegocap_ros.writers.y_up_skeleton import YUpSkeleton, build_y_up_skeleton

_COMPONENT_TYPE_BY_DTYPE = {"<f4": 5126, "<u4": 5125, "<u2": 5123}
_ACCESSOR_TYPE_BY_WIDTH = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_JOINTS_PER_VERTEX = 4
_MESH_NODE_INDEX = sk.JOINT_COUNT  # follows the joint nodes

_GLB_VERSION = 2
_GLB_HEADER = struct.Struct("<4sII")  # magic, version, file length
_CHUNK_HEADER = struct.Struct("<I4s")  # data length, chunk type
_CHUNK_ALIGNMENT_BYTES = 4


class _BufferBuilder:
    """Accumulates the binary chunk, with one buffer view and one accessor per array."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []

    def add_accessor(self, values: np.ndarray, dtype: str = "<f4") -> int:
        """Append `values` (N, ...) and return the index of their accessor."""
        values = np.ascontiguousarray(values.reshape(len(values), -1), dtype)
        accessor = {
            "bufferView": len(self.views),
            "componentType": _COMPONENT_TYPE_BY_DTYPE[dtype],
            "count": len(values),
            "type": _ACCESSOR_TYPE_BY_WIDTH[values.shape[1]],
            "min": values.min(0).tolist(),
            "max": values.max(0).tolist(),
        }
        self.accessors.append(accessor)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": values.nbytes})
        self.data += values.tobytes()
        return len(self.accessors) - 1


def write_glb(motion: Motion, path: Path) -> None:
    """Write `motion` as a skinned, animated mesh: y up, in metres."""
    skeleton = build_y_up_skeleton(motion)
    buffer = _BufferBuilder()
    attributes = _add_vertex_attributes(buffer, motion)
    animation = _add_animation(buffer, skeleton, motion.frame_rate)
    index_accessor = buffer.add_accessor(motion.body.faces.ravel(), "<u4")
    skin = _add_skin(buffer, skeleton.rest_joints)
    document = {
        "asset": {"version": "2.0", "generator": "omniegocap_ros"},
        "scene": 0,
        "scenes": [{"nodes": [sk.PELVIS, _MESH_NODE_INDEX]}],
        "nodes": [*_build_joint_nodes(skeleton.rest_joints), {"name": "body", "mesh": 0, "skin": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [*INFERRED_COLOR, 1], "metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": index_accessor, "material": 0}]}],
        "skins": [skin],
        "animations": [animation],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    path.write_bytes(_pack_glb(document, bytes(buffer.data)))


def _add_vertex_attributes(buffer: _BufferBuilder, motion: Motion) -> dict[str, int]:
    body = motion.body
    vertices = body.compute_rest_vertices(motion.betas) @ sk.R_ROS_SMPL
    joint_indices = np.argsort(-body.skinning_weights, axis=1)[:, :_JOINTS_PER_VERTEX]
    weights = np.take_along_axis(body.skinning_weights, joint_indices, axis=1)
    return {
        "POSITION": buffer.add_accessor(vertices),
        "NORMAL": buffer.add_accessor(compute_vertex_normals(vertices, body.faces)),
        # The glTF specification recommends joint index 0 for a zero weight.
        "JOINTS_0": buffer.add_accessor(np.where(weights > 0, joint_indices, 0), "<u2"),
        "WEIGHTS_0": buffer.add_accessor(weights / weights.sum(1, keepdims=True)),
    }


def _add_animation(buffer: _BufferBuilder, skeleton: YUpSkeleton, frame_rate: int) -> dict[str, Any]:
    quaternions = skeleton.local_quaternions.astype(np.float32)
    # Keep consecutive quaternions in the same hemisphere, so that interpolation follows the shortest path.
    dot_products = np.einsum("tjc,tjc->tj", quaternions[1:], quaternions[:-1])[..., None]
    quaternions[1:] *= np.where(dot_products < 0, -1, 1).cumprod(0)

    time_accessor = buffer.add_accessor(np.arange(len(quaternions)) / frame_rate)
    tracks = [(sk.PELVIS, "translation", skeleton.pelvis_positions)]
    tracks += [(joint, "rotation", quaternions[:, joint]) for joint in range(sk.JOINT_COUNT)]
    samplers = []
    channels = []
    for sampler_index, (node_index, target_path, keyframes) in enumerate(tracks):
        samplers.append({"input": time_accessor, "output": buffer.add_accessor(keyframes)})
        channels.append({"sampler": sampler_index, "target": {"node": node_index, "path": target_path}})
    return {"samplers": samplers, "channels": channels}


def _add_skin(buffer: _BufferBuilder, rest_joints: np.ndarray) -> dict[str, Any]:
    inverse_bind_matrices = np.tile(np.eye(4), (sk.JOINT_COUNT, 1, 1))
    inverse_bind_matrices[:, 3, :3] = -rest_joints  # glTF matrices are column-major
    return {"joints": list(range(sk.JOINT_COUNT)), "inverseBindMatrices": buffer.add_accessor(inverse_bind_matrices)}


def _build_joint_nodes(rest_joints: np.ndarray) -> list[dict[str, Any]]:
    translations = sk.compute_bone_offsets(rest_joints)
    translations[sk.PELVIS] = rest_joints[sk.PELVIS]
    nodes: list[dict[str, Any]] = [
        {"name": name, "translation": translation}
        for name, translation in zip(sk.JOINT_NAMES, translations.tolist(), strict=True)
    ]
    for joint in range(1, sk.JOINT_COUNT):
        nodes[sk.PARENTS[joint]].setdefault("children", []).append(joint)
    return nodes


def _pack_glb(document: dict[str, Any], binary_data: bytes) -> bytes:
    json_data = json.dumps(document).encode()
    json_data += b" " * (-len(json_data) % _CHUNK_ALIGNMENT_BYTES)
    json_chunk = _CHUNK_HEADER.pack(len(json_data), b"JSON") + json_data
    binary_chunk = _CHUNK_HEADER.pack(len(binary_data), b"BIN") + binary_data
    file_length = _GLB_HEADER.size + len(json_chunk) + len(binary_chunk)
    return _GLB_HEADER.pack(b"glTF", _GLB_VERSION, file_length) + json_chunk + binary_chunk
