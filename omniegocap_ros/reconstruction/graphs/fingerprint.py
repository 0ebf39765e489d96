"""A fingerprint of the exported graphs' sources, to detect that the graphs are stale."""

import ast
import hashlib
from pathlib import Path
from typing import Any

import numpy as np

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.reconstruction.live.target_filter import FILTER_WEIGHTS_PATH

_PACKAGE_NAME = "omniegocap_ros"
_PACKAGE_PARENT_DIRECTORY = Path(__file__).parents[3]
_DEFINITIONS_MODULE = "omniegocap_ros.reconstruction.graphs.definitions"
# The graphs depend on this module only through the bases, whose values are fingerprinted instead.
_BODY_MODEL_MODULE = "omniegocap_ros.body.body_model"
_DIGEST_LENGTH = 16  # hexadecimal digits
_CHECKSUM_TOLERANCE_M = 1e-6


def compute_fingerprint() -> dict[str, Any]:
    """Return a digest of the graphs' modules and filter weights, and a checksum of each body basis, by name."""
    fingerprint: dict[str, Any] = {
        module: compute_source_digest(source) for module, source in sorted(_read_graph_sources().items())
    }
    fingerprint[FILTER_WEIGHTS_PATH.name] = _compute_digest(FILTER_WEIGHTS_PATH.read_bytes())
    body = load_open_body()
    fingerprint["open_body.joint_basis"] = _compute_checksum(body.joint_basis)
    fingerprint["open_body.height_basis"] = _compute_checksum(body.height_basis)
    return fingerprint


def find_changed_entries(stored: dict[str, Any], current: dict[str, Any]) -> list[str]:
    """Return the names of the entries that differ between two fingerprints, or that only one of them has."""
    return sorted(name for name in stored | current if not _is_same_entry(stored.get(name), current.get(name)))


def compute_source_digest(source: str) -> str:
    """Hash Python `source`, independently of its comments, docstrings, formatting and the interpreter's version."""
    return _compute_digest(repr(_normalize_syntax(ast.parse(source))).encode())


def _is_same_entry(stored: object, current: object) -> bool:
    if isinstance(stored, float) and isinstance(current, float):
        return abs(stored - current) <= _CHECKSUM_TOLERANCE_M
    return stored == current


def _compute_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def _compute_checksum(values: np.ndarray) -> float:
    """Return a weighted sum. A hash would depend on the last bits, which differ between BLAS libraries."""
    return round(float(values.ravel() @ np.cos(np.arange(values.size))), 9)


def _normalize_syntax(node: object) -> object:
    """Convert a syntax tree to nested lists. Empty fields are omitted, because new Python versions add such fields."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.AST):
        fields = [(name, _normalize_syntax(value)) for name, value in sorted(ast.iter_fields(node))]
        return [type(node).__name__, *((name, value) for name, value in fields if value)]
    if isinstance(node, list):
        return [_normalize_syntax(child) for child in node if not _is_docstring(child)]
    return node


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def _read_graph_sources() -> dict[str, str]:
    """Return the source of the graphs' definitions, and of each module of this package that it imports transitively."""
    sources: dict[str, str] = {}
    pending_names = [_DEFINITIONS_MODULE]
    while pending_names:
        name = pending_names.pop()
        path = _PACKAGE_PARENT_DIRECTORY.joinpath(*name.split(".")).with_suffix(".py")
        if name in sources or name == _BODY_MODEL_MODULE or not path.is_file():
            continue
        sources[name] = path.read_text(encoding="utf-8")
        pending_names += _find_package_imports(sources[name])
    return sources


def _find_package_imports(source: str) -> list[str]:
    """Return the qualified names that `source` imports from this package. Not all of them are modules."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [name for name in names if name.startswith(f"{_PACKAGE_NAME}.")]
