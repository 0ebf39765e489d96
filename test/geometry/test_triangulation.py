import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from omniegocap_ros.geometry.triangulation import PRIOR_DEPTH_STD_M, PRIOR_DEPTHS_M, triangulate_rays
from omniegocap_ros.geometry.vectors import normalize_vectors

rng_strategy = st.integers(0, 2**31).map(np.random.default_rng)
ORIGINS = np.array([[0.12, 0.1, 0.1], [0.12, -0.1, 0.1], [-0.15, 0.14, 0.12], [-0.15, -0.14, 0.12]])
WEIGHTS = np.full((4, len(ORIGINS)), 1e6)  # a standard deviation of 1 mrad


def sample_cue_positions(rng):
    """Return four points below the rig, within 0.1 m of the prior depths."""
    directions = normalize_vectors(rng.uniform([-0.5, -0.5, -1], [0.5, 0.5, -1], (4, 3)))
    return ORIGINS.mean(0) + directions * (PRIOR_DEPTHS_M + rng.uniform(-0.1, 0.1, 4))[:, None]


def compute_rays(positions):
    return normalize_vectors(positions[..., None, :] - ORIGINS)


@given(rng_strategy)
def test_exact_rays_recover_the_positions_in_a_batch(rng):
    positions = np.stack([sample_cue_positions(rng) for _ in range(2)])
    result = triangulate_rays(ORIGINS, compute_rays(positions), np.stack([WEIGHTS, WEIGHTS]))
    assert_allclose(result.position, positions, atol=1e-3)


@given(rng_strategy)
def test_noisy_rays_match_scipys_weighted_least_squares(rng):
    positions = sample_cue_positions(rng)
    weights = WEIGHTS * rng.uniform(0.1, 2, WEIGHTS.shape)
    rays = normalize_vectors(compute_rays(positions) + rng.normal(0, 0.005, (4, len(ORIGINS), 3)))

    def compute_residuals(coordinates):
        return ((compute_rays(coordinates.reshape(4, 3)) - rays) * weights[..., None] ** 0.5).ravel()

    expected = least_squares(compute_residuals, positions.ravel()).x.reshape(4, 3)
    # The solver stops after two iterations, so it does not converge exactly.
    assert_allclose(triangulate_rays(ORIGINS, rays, weights).position, expected, atol=3e-3)


@given(rng_strategy)
def test_triangulation_is_equivariant_to_rotation(rng):
    rays = compute_rays(sample_cue_positions(rng))
    rotation = Rotation.from_quat(rng.normal(size=4)).as_matrix()
    original = triangulate_rays(ORIGINS, rays, WEIGHTS)
    rotated = triangulate_rays(ORIGINS @ rotation.T, rays @ rotation.T, WEIGHTS)
    assert_allclose(rotated.position, original.position @ rotation.T, atol=1e-9)
    assert_allclose(rotated.ray, original.ray @ rotation.T, atol=1e-9)
    assert_allclose(rotated.spread, original.spread)


@given(rng_strategy)
def test_single_ray_uses_the_depth_prior(rng):
    rays = compute_rays(sample_cue_positions(rng))
    result = triangulate_rays(ORIGINS, rays, WEIGHTS * [1, 0, 0, 0])
    assert_allclose(result.position, ORIGINS[0] + PRIOR_DEPTHS_M[:, None] * rays[:, 0], atol=1e-6)
    assert_allclose(result.ray, 2 * PRIOR_DEPTH_STD_M * rays[:, 0], atol=1e-4)
    assert_allclose(result.spread, 2 * PRIOR_DEPTHS_M * 1e-3, rtol=1e-4)


def test_unobserved_cues_are_finite_with_the_maximum_spread():
    rays = compute_rays(sample_cue_positions(np.random.default_rng(0)))
    result = triangulate_rays(ORIGINS, rays, np.zeros_like(WEIGHTS))
    assert np.isfinite(result.position).all()
    assert_allclose(result.spread, 1)
