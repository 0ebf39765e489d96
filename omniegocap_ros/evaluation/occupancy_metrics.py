"""The fraction of the true body surface that the occupied space contains, and the volume of that space."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.capsules import BODY_PARTS, Capsules, compute_body_capsules
from omniegocap_ros.body.mesh import compute_posed_mesh
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.evaluation.cases import EvaluationCase
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.planning.alignment import IDENTITY_ALIGNMENT
from omniegocap_ros.planning.config import PART_GROUPS
from omniegocap_ros.planning.occupied_space import FLOOR_TOLERANCE_M, PLANNER_UPDATE_INTERVAL_S, OccupiedSpace

_HORIZON_S = FORECAST_HORIZONS_S[-1]
_HORIZON_FRAMES = round(_HORIZON_S * sk.FPS)
_UPDATE_INTERVAL_FRAMES = round(PLANNER_UPDATE_INTERVAL_S * sk.FPS)
_MIN_STANDING_HEAD_RATIO = 0.8  # of the head joint's height to the stature
_IS_HAND_PART = np.isin(list(BODY_PARTS), PART_GROUPS["hands"])
_STRIDE_FRAMES = sk.FPS
_SURFACE_SAMPLE_COUNT = 500
_VOLUME_SAMPLE_COUNT = 1000
_LITRES_PER_M3 = 1000


def compute_true_vertices(case: EvaluationCase, frame_indices: np.ndarray) -> np.ndarray:
    """Return the ground-truth mesh vertices (N, V, 3) in N frames of a case that has `betas`."""
    assert case.betas is not None
    body = load_open_body()
    poses, translations = body.compute_smpl_parameters(
        case.betas, case.truth.rotations[frame_indices], case.truth.joints[frame_indices, sk.PELVIS]
    )
    return compute_posed_mesh(body, case.betas, poses, translations)[0]


def compute_occupancy_metrics(cases: list[EvaluationCase], motions: list[Motion]) -> dict[str, float]:
    """Score the occupied space on one frame per second, against a constant margin that has the same coverage.

    The space is clipped at the ground, and so is the true surface, which penetrates it where the retargeting errs.
    """
    rng = np.random.default_rng(0)
    vertex_indices = sample_surface_vertices(rng)
    is_hand = find_part_masks(vertex_indices)[_IS_HAND_PART].any(0)
    values: dict[str, list[float]] = defaultdict(list)
    bodies = []
    body_distances_m = []
    for case, motion in zip(cases, motions, strict=True):
        for frame_index in range(_STRIDE_FRAMES // 2, len(motion.stamps), _STRIDE_FRAMES):
            space = OccupiedSpace.from_motion(
                motion.select_frames(slice(frame_index, frame_index + 1)), IDENTITY_ALIGNMENT
            )
            surfaces = _compute_true_surfaces(case, frame_index, vertex_indices)
            for name, value in _score_space(space, surfaces, _is_standing_with_hands_seen(case, frame_index), rng):
                values[name].append(value)
            hand_distances_m = Capsules(*(array[0] for array in space.capsules)).distance(surfaces[0, is_hand])
            values["Surface of the hands held, %"].append(100 * np.mean(hand_distances_m <= 0))
            body_capsules = compute_body_capsules(motion, frame_index)
            bodies.append((body_capsules, space.min_z))
            body_distances_m.append(body_capsules.distance(surfaces[0]))

    metrics = {name: float(np.mean(frame_values)) for name, frame_values in values.items()}
    constant_margin_m = np.quantile(body_distances_m, metrics["Surface held, %"] / 100)
    baseline_volumes = [
        _estimate_volume_litres(capsules._replace(radius=capsules.radius + constant_margin_m), min_z, rng)
        for capsules, min_z in bodies
    ]
    is_baseline_hand_held = np.array(body_distances_m)[:, is_hand] <= constant_margin_m
    return metrics | {
        "With a constant margin, litres": float(np.mean(baseline_volumes)),
        "Surface of the hands held with a constant margin, %": 100 * float(is_baseline_hand_held.mean()),
    }


def find_part_masks(vertex_indices: np.ndarray) -> np.ndarray:
    """Return whether each of the open body's vertices `vertex_indices` (V,) belongs to each part, as (16, V)."""
    dominant_joints = load_open_body().skinning_weights[vertex_indices].argmax(1)
    return np.array([np.isin(dominant_joints, part.skin_joints) for part in BODY_PARTS.values()])


def _compute_true_surfaces(case: EvaluationCase, frame_index: int, vertex_indices: np.ndarray) -> np.ndarray:
    """Return the surface (N, V, 3) at `frame_index` and, if the clip lasts, at the next update and the last horizon."""
    frame_indices = frame_index + np.array([0, _UPDATE_INTERVAL_FRAMES, _HORIZON_FRAMES])
    if frame_indices[-1] >= len(case.frames.stamps):
        frame_indices = frame_indices[:1]
    surfaces = compute_true_vertices(case, frame_indices)[:, vertex_indices]
    ground_z = case.truth.joints[frame_indices, :, 2].min(1, keepdims=True).clip(max=0)  # negative down a staircase
    surfaces[..., 2] = surfaces[..., 2].clip(ground_z)
    return surfaces


def _is_standing_with_hands_seen(case: EvaluationCase, frame_index: int) -> bool:
    is_standing = case.truth.joints[frame_index, sk.HEAD, 2] > _MIN_STANDING_HEAD_RATIO * case.truth.height
    return bool(is_standing and case.frames.seen[frame_index, : len(sk.WRISTS)].all())


def _score_space(
    space: OccupiedSpace, surfaces: np.ndarray, is_standing_with_hands_seen: bool, rng: np.random.Generator
) -> Iterator[tuple[str, float]]:
    """Yield the name and the value of each metric that applies to one frame."""

    def compute_held_percent(capsules: Capsules, points: np.ndarray) -> float:
        return 100 * float(np.mean((capsules.distance(points) <= 0) & (points[:, 2] >= space.min_z)))

    current_capsules, *forecast_capsules = map(Capsules, *space.capsules)
    held_percent = compute_held_percent(current_capsules, surfaces[0])
    volume_litres = _estimate_volume_litres(current_capsules, space.min_z, rng)
    yield "Surface held, %", held_percent
    yield "Occupied volume, litres", volume_litres
    if is_standing_with_hands_seen:
        yield "Surface held, standing with both hands seen, %", held_percent
        yield "Occupied volume, standing with both hands seen, litres", volume_litres
    if forecast_capsules and len(surfaces) > 1:
        swept_capsules = space.compute_swept_capsules()
        yield "Surface held at the next planner update, %", compute_held_percent(swept_capsules, surfaces[1])
        yield "Swept volume, litres", _estimate_volume_litres(swept_capsules, space.min_z, rng)
        yield f"Surface held {_HORIZON_S} s ahead, %", compute_held_percent(forecast_capsules[-1], surfaces[2])


def sample_surface_vertices(rng: np.random.Generator) -> np.ndarray:
    """Return indices of the open body's vertices, distributed uniformly over its surface area."""
    body = load_open_body()
    triangles = body.compute_rest_vertices(np.zeros(BETA_COUNT))[body.faces]
    areas = np.linalg.norm(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), axis=1)
    return body.faces[rng.choice(len(areas), _SURFACE_SAMPLE_COUNT, p=areas / areas.sum()), 0]


def _estimate_volume_litres(capsules: Capsules, min_z: float, rng: np.random.Generator) -> float:
    """Estimate by Monte Carlo sampling the volume of `capsules` above the ground of a space clipped at `min_z`."""
    radii = capsules.radius[:, None, None]
    box_min = (capsules.ends - radii).min((0, 1))
    box_min[2] = max(box_min[2], min_z + FLOOR_TOLERANCE_M)
    box_max = (capsules.ends + radii).max((0, 1))
    is_inside = capsules.distance(rng.uniform(box_min, box_max, (_VOLUME_SAMPLE_COUNT, 3))) < 0
    return _LITRES_PER_M3 * float(is_inside.mean() * (box_max - box_min).prod())
