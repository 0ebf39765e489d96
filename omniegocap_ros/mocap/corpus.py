"""The corpus file: clips on the mean open body, stored as quantised, delta-encoded and compressed channels."""

import lzma
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
import torch
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError
from omniegocap_ros.files import validate_format_version, write_atomically
from omniegocap_ros.geometry.rotations import from_rotvec, to_6d

FORMAT_VERSION = 1
SPLITS = ("train", "validation", "test")
UNEVEN_SUFFIX = ":uneven"  # ends the name of a clip that leaves a flat floor

# The channels of one frame.
_ROTVEC_CHANNELS = slice(0, 3 * sk.JOINT_COUNT)
_HIP_CHANNELS = slice(_ROTVEC_CHANNELS.stop, _ROTVEC_CHANNELS.stop + 3)
_CONTACT_CHANNELS = slice(_HIP_CHANNELS.stop, _HIP_CHANNELS.stop + len(sk.FEET))
_CHANNEL_COUNT = _CONTACT_CHANNELS.stop
_DELTA_ORDERS = [(_ROTVEC_CHANNELS, 2), (_HIP_CHANNELS, 2), (_CONTACT_CHANNELS, 1)]

_ROTATION_STEP_RAD = 1 / 1500
_POSITION_STEP_M = 1e-4
_QUANTIZATION_STEPS = np.r_[
    np.full(3 * sk.JOINT_COUNT, _ROTATION_STEP_RAD), np.full(3, _POSITION_STEP_M), np.ones(len(sk.FEET))
]
_LZMA_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 0, "lc": 4, "pb": 0}]
_CHUNK_FRAMES = 4096  # bounds the size of temporary arrays


@dataclass(frozen=True)
class RetargetedClip:
    """A 30 Hz clip on the mean open body, with the floor at z = 0 (the lowest support, if it is uneven)."""

    name: str
    local_rotations: np.ndarray  # (T, 22, 3, 3) relative to each joint's parent
    hips: np.ndarray  # (T, 3) the midpoint of the hip joints, in metres
    contacts: np.ndarray  # (T, 4) bool: ankles, then toes

    def quantize_curves(self) -> np.ndarray:
        """Return the channels (T, 73) as int32: rotation vectors, hip position and contacts."""
        rotvecs = Rotation.from_matrix(self.local_rotations.reshape(-1, 3, 3)).as_rotvec()
        curves = np.column_stack([rotvecs.reshape(len(self.local_rotations), -1), self.hips, self.contacts])
        return np.rint(curves / _QUANTIZATION_STEPS).astype(np.int32)


class QuantizedClip(NamedTuple):
    """A clip that is ready for `write_corpus`."""

    name: str
    split: str
    curves: np.ndarray  # (T, 73) from `RetargetedClip.quantize_curves`


@dataclass(frozen=True)
class Corpus:
    """The C clips of one split, concatenated into N frames."""

    names: list[str]
    starts: np.ndarray  # (C,) the index of each clip's first frame
    lengths: np.ndarray  # (C,) frame counts
    poses: torch.Tensor  # (N, 22, 6) world rotations in the 6D representation
    hips: torch.Tensor  # (N, 3) the midpoint of the hip joints, in metres
    contacts: torch.Tensor  # (N, 4) 0 or 1: ankles, then toes


def write_corpus(path: Path, clips: list[QuantizedClip]) -> None:
    """Write `clips` to the npz file at `path`, grouped by split."""
    arrays = {}
    for split in SPLITS:
        split_clips = [clip for clip in clips if clip.split == split]
        arrays[f"{split}_curves"] = _encode_curves([clip.curves for clip in split_clips])
        arrays[f"{split}_names"] = np.array([clip.name for clip in split_clips], dtype=str)
        arrays[f"{split}_lengths"] = np.array([len(clip.curves) for clip in split_clips], dtype=int)
    with write_atomically(path) as temporary_path, temporary_path.open("wb") as file:
        np.savez(file, format_version=FORMAT_VERSION, **arrays)  # type: ignore[arg-type]


def read_corpus(path: Path, split: str) -> Corpus:
    """Load one of `SPLITS` from the file at `path`. Raise `InputError` if the file is invalid or the split is empty."""
    try:
        with np.load(path) as file:
            validate_format_version(int(file["format_version"]), FORMAT_VERSION)
            names = file[f"{split}_names"].tolist()
            lengths = file[f"{split}_lengths"]
            curves = _decode_curves(file[f"{split}_curves"])
    except (KeyError, ValueError, EOFError, BadZipFile, lzma.LZMAError) as error:
        raise InputError(f"Cannot load {path} as a corpus from `omniegocap prepare`: {error}") from error
    if not names:
        raise InputError(f"{path} has no {split} clips. Prepare it from two or more subjects, or with --index.")
    values = torch.from_numpy(curves.astype(np.float32, order="C") * _QUANTIZATION_STEPS.astype(np.float32))
    poses = []
    for rotvecs in values[:, _ROTVEC_CHANNELS].split(_CHUNK_FRAMES):
        local_rotations = from_rotvec(rotvecs.unflatten(1, (-1, 3)))
        poses.append(to_6d(torch.from_numpy(sk.to_global(local_rotations.numpy()))))
    return Corpus(
        names=names,
        starts=lengths.cumsum() - lengths,
        lengths=lengths,
        poses=torch.cat(poses).contiguous(),
        hips=values[:, _HIP_CHANNELS].contiguous(),
        contacts=values[:, _CONTACT_CHANNELS].contiguous(),
    )


def _encode_curves(clip_curves: list[np.ndarray]) -> np.ndarray:
    """Concatenate int32 arrays (T, 73) and compress them to a uint8 array."""
    deltas = np.concatenate([np.zeros((0, _CHANNEL_COUNT), np.int32), *clip_curves]).T.copy()
    for channels, order in _DELTA_ORDERS:
        deltas[channels] = np.diff(np.pad(deltas[channels], [(0, 0), (order, 0)]), order)
    # After zigzag encoding, the high bytes of small deltas are zero. Grouping bytes by significance makes long runs.
    zigzag = ((deltas << 1) ^ (deltas >> 31)).astype("<u4")
    byte_planes = zigzag.reshape(-1, 1).view(np.uint8).T
    return np.frombuffer(lzma.compress(byte_planes.tobytes(), filters=_LZMA_FILTERS), np.uint8)


def _decode_curves(encoded: np.ndarray) -> np.ndarray:
    """Return the int32 array (N, 73) that `_encode_curves` compressed."""
    byte_planes = np.frombuffer(lzma.decompress(encoded.tobytes()), np.uint8).reshape(4, -1)
    zigzag = byte_planes.T.copy().view("<i4").reshape(_CHANNEL_COUNT, -1)
    curves = (zigzag >> 1) ^ -(zigzag & 1)
    for channels, order in _DELTA_ORDERS:
        for _ in range(order):
            curves[channels] = curves[channels].cumsum(1)
    return curves.T
