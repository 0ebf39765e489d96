import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.vectors import normalize_vectors, validate_offset


@given(st.integers(0, 2**31), st.floats(1e-3, 1e6))
def test_normalization_is_scale_invariant(seed, scale):
    vectors = np.random.default_rng(seed).normal(size=(2, 5, 3))
    assert_allclose(normalize_vectors(scale * vectors), vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def test_zero_vector_normalizes_to_zero():
    assert normalize_vectors(np.zeros(3)).tolist() == [0, 0, 0]


def test_valid_offset_is_returned_as_an_array():
    assert validate_offset((0, -0.59, 0)).tolist() == [0, -0.59, 0]


@pytest.mark.parametrize("offset", [[0, 0], [0.35, 0.35, 0.35], [0, np.nan, 0], 0.1])
def test_invalid_offset_error_names_the_parameter_and_limit(offset):
    with pytest.raises(InputError, match=r"head_offset is .* 0\.6 m"):
        validate_offset(offset, "head_offset")
