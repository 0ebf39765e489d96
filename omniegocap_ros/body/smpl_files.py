"""Read an SMPL, SMPL-H or SMPL-X file, as npz or pickle, without executing code from it."""

import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from omniegocap_ros.body.skeleton import JOINT_COUNT, PARENTS
from omniegocap_ros.errors import InputError

OPEN_BODY_PATH = Path(__file__).with_name("open_body.npz")
LAYOUT_BY_JOINT_COUNT = {24: "smpl", 52: "smplh", 55: "smplx"}
SHAPE_KEYS = ("v_template", "shapedirs", "J_regressor", "kintree_table", "weights", "f")
ALL_KEYS = (*SHAPE_KEYS, "posedirs")
_DOWNLOAD_HELP = (
    "Supported files: SMPL_NEUTRAL.pkl (also named basicmodel_neutral_lbs_10_207_0_v1.1.0.pkl) from "
    "https://smpl.is.tue.mpg.de; neutral/model.npz of the 'Extended SMPL+H model' from https://mano.is.tue.mpg.de; "
    "SMPLX_NEUTRAL.npz from https://smpl-x.is.tue.mpg.de. The default is the open body."
)


class _PickleStub:
    """Replaces a chumpy array or a sparse matrix during unpickling, and stores only its state."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.state = state

    def to_array(self) -> np.ndarray:
        if "indptr" not in self.state:
            return np.asarray(self.state["x"])
        matrix = np.zeros(self.state["_shape"])
        columns = np.repeat(np.arange(matrix.shape[1]), np.diff(self.state["indptr"]))
        matrix[self.state["indices"], columns] = self.state["data"]
        return matrix


class _RestrictedUnpickler(pickle.Unpickler):
    """An unpickler that resolves only the globals needed for arrays."""

    _ALLOWED_GLOBALS = frozenset({
        "numpy.ndarray", "numpy.dtype", "numpy.core.multiarray._reconstruct", "numpy._core.multiarray._reconstruct",
        "numpy.core.multiarray.scalar", "numpy._core.multiarray.scalar", "numpy.core.numeric._frombuffer",
        "numpy._core.numeric._frombuffer", "_codecs.encode", "copy_reg._reconstructor", "copyreg._reconstructor",
        "__builtin__.object", "builtins.object", "__builtin__.set", "builtins.set",
    })  # fmt: skip

    def find_class(self, module: str, name: str) -> Any:
        if module.split(".")[0] == "chumpy" or (module.startswith("scipy.sparse") and name == "csc_matrix"):
            return _PickleStub
        if f"{module}.{name}" not in self._ALLOWED_GLOBALS:
            raise pickle.UnpicklingError(f"the pickle references {module}.{name}, which is not an allowed global")
        return super().find_class(module, name)


def _extract_arrays(content: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, np.ndarray]:
    if missing_keys := [key for key in ALL_KEYS if key not in content]:
        raise ValueError(f"missing keys: {', '.join(missing_keys)}")
    values = {key: content[key] for key in keys}
    return {
        key: value.to_array() if isinstance(value, _PickleStub) else np.asarray(value) for key, value in values.items()
    }


def _validate_arrays(arrays: dict[str, np.ndarray]) -> None:
    joint_count, vertex_count = arrays["J_regressor"].shape
    if joint_count not in LAYOUT_BY_JOINT_COUNT or tuple(arrays["kintree_table"][0, 1:JOINT_COUNT]) != PARENTS[1:]:
        raise ValueError(
            f"the skeleton has {joint_count} joints, but must be SMPL's kinematic tree with one of "
            f"{list(LAYOUT_BY_JOINT_COUNT)} joints; MANO and FLAME files contain only a hand or a head"
        )
    expected_shapes = {
        "v_template": (vertex_count, 3),
        "shapedirs": (vertex_count, 3),
        "weights": (vertex_count, joint_count),
    }
    for key, expected_shape in expected_shapes.items():
        if arrays[key].shape[:2] != expected_shape:
            raise ValueError(
                f"{key} has shape {arrays[key].shape}, but its leading dimensions must be {expected_shape}"
            )
        if not np.isfinite(arrays[key]).all():
            raise ValueError(f"{key} contains non-finite values")


def read_body_file(path: Path, keys: tuple[str, ...] = SHAPE_KEYS) -> dict[str, np.ndarray]:
    """Return the arrays named by `keys`, on SMPL's axes. Raise `InputError` if the file is not a body model."""
    try:
        with path.open("rb") as file:
            if path.suffix.lower() == ".pkl":
                arrays = _extract_arrays(_RestrictedUnpickler(file, encoding="latin1").load(), keys)
            elif path.suffix.lower() == ".npz":
                arrays = _extract_arrays(np.load(file), keys)
            else:
                raise ValueError(
                    f"the extension is {path.suffix!r}, but must be .npz or .pkl; extract an archive first"
                )
        _validate_arrays(arrays)
    except Exception as error:  # a corrupt pickle or archive can raise almost any exception type
        raise InputError(f"{path} is not a valid body model: {error}. {_DOWNLOAD_HELP}") from error
    return arrays
