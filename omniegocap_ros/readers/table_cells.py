"""Conversion of a table's cells to numbers."""

import numpy as np
import pandas as pd

from omniegocap_ros.errors import InputError

_NUMBER_BY_WORD = {
    **dict.fromkeys(("true", "yes", "y", "t", "on", "valid", "tracked", "high", "medium"), "1"),
    **dict.fromkeys(("false", "no", "n", "f", "off", "invalid", "untracked", "nottracked", "lost", "low"), "0"),
}
# Missing values of spreadsheets (`#N/A`), C runtimes (`-nan(ind)`, `1.#QNAN`), other languages and manual entry.
_MISSING_PATTERN = r"|[-+]?(nan(\(\w*\))?|1[.,]#\w+|∞)|#\D.*|#|n/?a|null|none|undefined|[-–—?]+"
_GROUPED_BY_COMMAS_PATTERN = r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"
_GROUPED_BY_POINTS_PATTERN = r"[-+]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})"


def parse_numbers(cells: pd.Series, column_name: str, is_flag: bool = False) -> np.ndarray:
    """Convert cells to floats, with NaN for missing values. `is_flag` also accepts words such as `yes` and `no`."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells.to_numpy(float, na_value=np.nan)
    # Each distinct value is converted once, which makes a column of flags fast.
    codes, values = pd.factorize(cells)
    text = pd.Series(values.astype(str), dtype=object)
    numbers = pd.to_numeric(text, errors="coerce").to_numpy(float, copy=True)
    is_irregular = np.isnan(numbers)
    # pandas converts a long file in blocks, so the cells that are already floats may have had decimal commas.
    has_decimal_points = any(isinstance(value, str) and "." in value for value in values[~is_irregular])
    text = _normalize_numbers(text[is_irregular], has_decimal_points)
    if is_flag:
        text = text.replace(_NUMBER_BY_WORD)
    numbers[is_irregular] = pd.to_numeric(text, errors="coerce")
    is_invalid = np.isnan(numbers)
    is_invalid[is_irregular] &= ~text.str.fullmatch(_MISSING_PATTERN).to_numpy(bool)
    if is_invalid.any():
        expected = "a number, true or false" if is_flag else "a decimal number"
        raise build_cell_error(cells, codes == is_invalid.argmax(), column_name, expected)
    return np.append(numbers, np.nan)[codes]  # the code of an empty cell is -1


def build_cell_error(cells: pd.Series, is_invalid: np.ndarray, column_name: str, expected: str) -> InputError:
    """Return the error for the first invalid cell."""
    row_label = cells.index[is_invalid.argmax()]
    return InputError(
        f"Data row {row_label + 1} has {cells[row_label]!r} in column {column_name!r}; expected {expected}."
    )


def _normalize_numbers(text: pd.Series, has_decimal_points: bool) -> pd.Series:
    """Remove spaces, trailing comments and thousands separators, and replace decimal commas and Unicode forms."""
    text = text.str.normalize("NFKC").str.lower().str.replace("\N{MINUS SIGN}", "-")
    text = text.str.replace(r"\s+#.*|^\s+|\s+$|'|(?<=\d) (?=\d{3}\b)|(?<=[a-z])[ _]", "", regex=True)
    is_grouped = text.str.fullmatch(_GROUPED_BY_COMMAS_PATTERN).astype(bool)
    # `1,234` is a decimal number, unless another cell of the column shows that commas separate thousands.
    if has_decimal_points or text[is_grouped].str.contains(r"\.|,.*,").any():
        text = text.mask(is_grouped, text[is_grouped].str.replace(",", ""))
    is_grouped = text.str.fullmatch(_GROUPED_BY_POINTS_PATTERN).astype(bool)
    text = text.mask(is_grouped, text[is_grouped].str.replace(".", ""))
    return text.str.replace(",", ".")
