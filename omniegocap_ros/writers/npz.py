"""The npz motion format: the AMASS keys, plus the fields of `Motion`."""

import re
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, BodyModel, load_open_body
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.files import validate_format_version

FORMAT_VERSION = 1
# The fields of `Motion` that are stored unchanged, under their own names.
_MOTION_FIELDS = (
    "stamps",
    "segment",
    "joints",
    "radius95",
    "observed",
    "head_position",
    "head_rotation",
    "forecast",
    "forecast_radius95",
    "frame_id",
    "floor",
    "T_output_input",
)
# The width of AMASS's `poses`. Its hand and face columns are written as zeros.
_SMPLH_POSE_WIDTH = 156
_SMPLX_POSE_WIDTH = 165
# The neutral SMPL-X body with zero betas: its rest pelvis on SMPL's axes, and that joint's height above the soles.
_SMPLX_REST_PELVIS_M = np.array([0.003, -0.351, 0.012])
_SMPLX_PELVIS_HEIGHT_M = 0.95
_GENDER_BY_WORD = {"male": "male", "m": "male", "female": "female", "f": "female", "neutral": "neutral"}


def write_npz(motion: Motion, path: Path) -> None:
    """Write `motion` with its final body shape. docs/formats.md lists the keys."""
    body = motion.body
    rotation_vectors, translations = motion.compute_smpl_parameters()
    poses = rotation_vectors.reshape(len(rotation_vectors), -1).astype(np.float32)
    del rotation_vectors  # it would set the peak memory use of a long recording
    pose_width = _SMPLX_POSE_WIDTH if body.name == "smplx" else _SMPLH_POSE_WIDTH
    arrays: dict[str, Any] = {name: getattr(motion, name) for name in _MOTION_FIELDS}
    arrays |= {
        "betas": np.zeros(BETA_COUNT) if body.is_open else motion.betas,
        "contacts": motion.contacts,
        "radius_margin": motion.radius_margin,
        "ground": motion.ground,
        "open_betas": motion.open_betas[-1],
        "root_orient": poses[:, :3],
        "pose_body": poses[:, 3:],
        "poses": np.pad(poses, [(0, 0), (0, pose_width - poses.shape[1])]),
        "trans": _compute_neutral_translations(motion) if body.is_open else translations - [0, 0, motion.floor],
        "gender": "neutral" if body.is_open else _infer_gender(body.path),
        "height": body.compute_height(motion.betas),
        "mocap_frame_rate": float(motion.frame_rate),
        "mocap_framerate": float(motion.frame_rate),  # the spelling of AMASS's SMPL-H files
        "body_model": body.name,
        "format_version": FORMAT_VERSION,
    }
    if motion.finger_poses is not None:
        arrays["finger_poses"] = motion.finger_poses
    with path.open("wb") as file:
        np.savez(file, **arrays)


def _compute_neutral_translations(motion: Motion) -> np.ndarray:
    """Return the `trans` (T, 3) that puts the neutral SMPL-X's pelvis above ours, and its soles on the ground."""
    scales = _SMPLX_PELVIS_HEIGHT_M / motion.body.compute_pelvis_height(motion.open_betas)
    positions = motion.joints[:, sk.PELVIS].astype(float)
    positions[:, 2] = motion.ground - motion.floor + scales * (positions[:, 2] - motion.ground)
    return positions - _SMPLX_REST_PELVIS_M


def _infer_gender(body_path: Path) -> str:
    """Read the gender from a name such as SMPLX_MALE.npz, basicmodel_f_lbs_10_207_0_v1.1.0.pkl or male/model.npz."""
    for name in (body_path.stem, body_path.parent.name):
        for word in re.split("[^a-z]+", name.lower()):
            if word in _GENDER_BY_WORD:
                return _GENDER_BY_WORD[word]
    return "neutral"


def read_npz(path: Path, body: BodyModel | None = None) -> Motion:
    """Read a file from `write_npz`. `body` defaults to the open body, even if the file was written with SMPL."""
    try:
        with np.load(path) as archive:
            validate_format_version(int(archive["format_version"]), FORMAT_VERSION)
            fields = {name: archive[name] for name in _MOTION_FIELDS}
            rotation_vectors = archive["poses"][:, : 3 * sk.JOINT_COUNT].reshape(-1, 3)
            open_betas = archive["open_betas"]
            fields["finger_poses"] = archive.get("finger_poses")
            frame_count = len(fields["stamps"])
            # Files from before release 0.6.0 lack these keys.
            fields["contacts"] = archive.get("contacts", np.full((frame_count, len(sk.FEET)), np.nan))
            fields["radius_margin"] = archive.get("radius_margin", np.zeros_like(fields["radius95"]))
            fields["ground"] = archive.get("ground", np.full(frame_count, fields["floor"]))
        local_rotations = Rotation.from_rotvec(rotation_vectors).as_matrix().reshape(frame_count, sk.JOINT_COUNT, 3, 3)
    except (KeyError, TypeError, ValueError, EOFError, OSError, BadZipFile) as error:
        raise InputError(f"Cannot load {path} as a motion file from `omniegocap reconstruct`: {error}") from error
    fields["frame_id"] = str(fields["frame_id"])
    fields["floor"] = float(fields["floor"])
    return Motion(
        **fields,
        rotations=sk.from_smpl(local_rotations),
        open_betas=np.tile(open_betas, (frame_count, 1)),
        body=body or load_open_body(),
    )
