import numpy as np
import pandas as pd
import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.table_cells import parse_numbers


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "\N{MINUS SIGN}0,5", " 2e-3 ", "7 # note"], [1.234, -0.5, 0.002, 7]),
        (["999.5", "1,234"], [999.5, 1234]),
        ([999.5, "1,234"], [999.5, 1.234]),
        (["1.234,5", "1\N{NO-BREAK SPACE}234,5"], [1234.5, 1234.5]),
        (["#N/A", "#NUM!", "-nan(ind)", "-1.#IND", "None", " ", None], [np.nan] * 7),
    ],
)
def test_number_format_is_parsed(cells, expected):
    np.testing.assert_array_equal(parse_numbers(pd.Series(cells), "x"), expected)


def test_words_are_accepted_only_as_flags():
    cells = pd.Series(["Yes", "no", "TRUE", "Not tracked", None])
    np.testing.assert_array_equal(parse_numbers(cells, "valid", is_flag=True), [1, 0, 1, 0, np.nan])
    with pytest.raises(InputError, match="row 1 has 'Yes' in column 'x'"):
        parse_numbers(cells, "x")
