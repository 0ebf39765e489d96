"""The inputs of the accuracy benchmark: ground-truth motion, and its simulated sensor observations."""

import csv
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT
from omniegocap_ros.errors import InputError
from omniegocap_ros.evaluation.setups import OTHER_LAB_SETUP, SETUPS, SensorSetup, Visibility
from omniegocap_ros.mocap.corpus import UNEVEN_SUFFIX, Corpus, read_corpus
from omniegocap_ros.mocap.loaders import read_source_clips
from omniegocap_ros.mocap.prepare import find_mocap_files
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.simulation.ground_truth import (
    GroundTruthBatch,
    sample_betas,
    sample_bone_scales,
    sample_ground_truth,
)
from omniegocap_ros.simulation.sensors import (
    FULL_VIEW_CAMERA,
    NO_VIEW_CAMERA,
    SensorModel,
    sample_camera,
    simulate_observations,
)
from omniegocap_ros.tracking.frames import CalibratedFrames

CLIP_LIST_PATH = Path(__file__).with_name("clips.csv")  # the benchmark's clips, each with its action category
MIN_CLIP_FRAMES = 129
UNLABELLED_ACTION = "all"
LIMB_JOINTS = sk.HIPS + sk.KNEES + sk.ANKLES + sk.SHOULDERS + sk.ELBOWS + sk.WRISTS

_RECTANGULAR_VIEW_EXPONENT = 50  # a superellipse with this exponent is nearly a rectangle
# Mocap that is not retargeted has an unknown floor, so this percentile of the lower toe's height counts as contact.
_CONTACT_PERCENTILE = 10
_TOE_CONTACT_HEIGHT_M = 0.03


class GroundTruthClip(NamedTuple):
    """One clip of a `GroundTruthBatch`, as arrays. Lengths are in metres."""

    rotations: np.ndarray  # (T, 22, 3, 3)
    joints: np.ndarray  # (T, 22, 3)
    contacts: np.ndarray  # (T, 4)
    height: np.ndarray  # () NaN if unknown
    arm_span: np.ndarray  # () the arm span; NaN if unknown


@dataclass(frozen=True)
class EvaluationCase:
    """The solver's input for one clip, with the expected output."""

    name: str
    action: str
    frames: CalibratedFrames
    truth: GroundTruthClip
    betas: np.ndarray | None  # None for a body on its own skeleton, of which only the limb joints are scored

    @property
    def scored_joints(self) -> list[int]:
        return LIMB_JOINTS if self.betas is None else list(range(sk.JOINT_COUNT))


def build_pose_estimates(rotations: np.ndarray, joints: np.ndarray, betas: np.ndarray | None = None) -> PoseEstimates:
    """Wrap known poses as estimates with zero radii and no forecast. `betas` defaults to the mean shape."""
    frame_count = len(joints)
    return PoseEstimates(
        rotations=rotations,
        joints=joints,
        radius95=np.zeros((frame_count, sk.JOINT_COUNT)),
        radius_margin=np.zeros((frame_count, sk.JOINT_COUNT)),
        contacts=np.zeros((frame_count, len(sk.FEET))),
        open_betas=np.tile(np.zeros(BETA_COUNT) if betas is None else betas, (frame_count, 1)),
        forecast=np.zeros((frame_count, 0, sk.JOINT_COUNT, 3)),
        forecast_radius95=np.zeros((frame_count, 0, sk.JOINT_COUNT)),
    )


def load_corpus_cases(path: Path, split: str, setup: str, uneven: bool = False) -> list[EvaluationCase]:
    """Simulate the setup named `setup` on one split of a training file. Each clip's name seeds its body and sensor.

    A test split that contains the clips of clips.csv is restricted to them. With `uneven`, only the clips that
    leave the floor are used, or all clips if the file marks none.
    """
    corpus = read_corpus(path, split)
    clips = _index_clips(corpus, uneven and any(name.endswith(UNEVEN_SUFFIX) for name in corpus.names))
    with CLIP_LIST_PATH.open(newline="") as file:
        actions = {row["clip"]: row["action"] for row in csv.DictReader(file)}
    if split == "test" and not uneven and actions.keys() & clips.keys():
        if missing := sorted(actions.keys() - clips.keys()):
            raise InputError(f"{path} lacks {len(missing)} of the benchmark's clips, such as {missing[0]}.")
        clips = {name: clips[name] for name in actions}
    if not clips:
        raise InputError(
            f"{path} has no clip of at least {MIN_CLIP_FRAMES} frames in {format_parameter_value('split', split)}."
        )

    cases = []
    for name, frame_indices in clips.items():
        seed = zlib.crc32(name.encode())
        body_rng = np.random.default_rng([seed, 0])
        sensor_rng = np.random.default_rng([seed, 1])
        betas = sample_betas(body_rng, 1)
        bone_scales = sample_bone_scales(body_rng, np.array([SETUPS[setup].bone_scale_deviation]))
        mirrored = np.array([False])
        batch = sample_ground_truth(corpus, frame_indices[None], mirrored, betas, bone_scales)
        frames, truth = _simulate_clip(batch, SETUPS[setup], sensor_rng)
        action = UNLABELLED_ACTION if uneven else actions.get(name, UNLABELLED_ACTION)
        cases.append(EvaluationCase(name=name, action=action, frames=frames, truth=truth, betas=betas[0]))
    return cases


def load_own_skeleton_cases(directory: Path) -> list[EvaluationCase]:
    """Load one subject's mocap without retargeting, as a single case with one segment for each clip."""
    clips = [clip for path in find_mocap_files([directory]) for clip in read_source_clips(path)]
    if not clips:
        raise InputError(f"{directory} contains no mocap clip of at least 1 s.")
    joints = np.concatenate([_move_to_floor(clip.joints) for clip in clips])
    rotations = np.concatenate([clip.rotations for clip in clips])
    segment = np.repeat(np.arange(len(clips)), [len(clip.joints) for clip in clips])
    nan_placeholder = torch.full((1,), torch.nan)
    batch = GroundTruthBatch(
        rotations=torch.tensor(rotations[None]).float(),
        joints=torch.tensor(joints[None]).float(),
        contacts=torch.zeros(1, len(segment), len(sk.FEET)),
        segment=torch.tensor(segment[None]),
        offsets=nan_placeholder,
        height=nan_placeholder,
        arm_span=nan_placeholder,
    )
    frames, truth = _simulate_clip(batch, OTHER_LAB_SETUP, np.random.default_rng(0))
    return [EvaluationCase(name=directory.name, action=UNLABELLED_ACTION, frames=frames, truth=truth, betas=None)]


def _index_clips(corpus: Corpus, uneven: bool) -> dict[str, np.ndarray]:
    """Map `NAME#N`, the Nth clip of that name, to its frame indices. Short clips are omitted."""
    name_counts = Counter[str]()
    clips = {}
    for name, start, length in zip(corpus.names, corpus.starts, corpus.lengths, strict=True):
        name_counts[name] += 1
        if length >= MIN_CLIP_FRAMES and name.endswith(UNEVEN_SUFFIX) == uneven:
            clips[f"{name}#{name_counts[name]}"] = np.arange(start, start + length, dtype=float)
    return clips


def _move_to_floor(joints: np.ndarray) -> np.ndarray:
    """Translate joints (T, 22, 3) vertically so that the floor is at z = 0."""
    contact_height_m = np.percentile(joints[:, sk.TOES, 2].min(1), _CONTACT_PERCENTILE)
    return joints + [0, 0, _TOE_CONTACT_HEIGHT_M - contact_height_m]


def _build_sensor_model(setup: SensorSetup, rng: np.random.Generator) -> SensorModel:
    match setup.visibility:
        case Visibility.RANDOM_CAMERA:
            sensor = SensorModel(sample_camera(rng))
        case Visibility.FIXED_CAMERA:
            half_angles_rad = np.radians(setup.field_of_view_deg) / 2
            camera = (*half_angles_rad, 0, np.radians(setup.downward_tilt_deg), _RECTANGULAR_VIEW_EXPONENT)
            sensor = SensorModel(camera, has_dropouts=False, cue_offset_std=0, cue_rotation_std=0)
        case Visibility.NO_CUES:
            sensor = SensorModel(NO_VIEW_CAMERA)
        case Visibility.ALL_CUES:
            sensor = SensorModel(FULL_VIEW_CAMERA, has_dropouts=False, available=(True,) * sk.CUE_COUNT)
    return sensor.add_rig_errors(rng) if setup.has_rig_errors else sensor


def _simulate_clip(
    batch: GroundTruthBatch, setup: SensorSetup, rng: np.random.Generator
) -> tuple[CalibratedFrames, GroundTruthClip]:
    """Simulate `setup` on a batch of one clip, and remove the batch dimension."""
    observations, batch = simulate_observations(batch, [_build_sensor_model(setup, rng)], rng)
    frame_count = batch.segment.shape[1]
    frames = CalibratedFrames(
        **{name: values[0].numpy() for name, values in observations._asdict().items()},
        stamps=np.arange(frame_count) / sk.FPS,
        jumped=np.zeros(frame_count, bool),
    )
    return frames, GroundTruthClip(**{name: getattr(batch, name)[0].numpy() for name in GroundTruthClip._fields})
