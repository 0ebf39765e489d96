"""The shipped weights reproduce the outputs recorded in `test/reference`."""

import numpy as np
import pytest

from reference_cases import CASES, MODES, get_reference_path, reconstruct_case

TOLERANCE_M = 1e-5


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("case", CASES)
def test_output_matches_reference(case, mode):
    actual = reconstruct_case(case, mode)
    with np.load(get_reference_path(case, mode)) as expected:
        for name, values in actual.items():
            np.testing.assert_allclose(values, expected[name], rtol=0, atol=TOLERANCE_M, err_msg=name)
