"""Tokenization of the names of columns, topics, TF frames and files."""

import re
import unicodedata
from functools import lru_cache

from omniegocap_ros.readers.name_vocabulary import UNIT_ALIASES, VOCABULARY

AXIS_PATTERN = re.compile(r"([pqrt]?)([xyzw])")

_WORD_PATTERN = "|".join(sorted((word for word in VOCABULARY if len(word) > 1), key=lambda word: (-len(word), word)))
# The first word of a name without delimiters, such as `HEADPOSX` or `lhandqw`, if the rest consists of words too.
_FIRST_WORD_PATTERN = re.compile(rf"({_WORD_PATTERN}|[lr](?={_WORD_PATTERN}))(?=({_WORD_PATTERN})*([pqrt]?[xyzw]|m)?$)")
_MAX_COMPOUND_LENGTH = 40  # bounds the backtracking of `_FIRST_WORD_PATTERN`
_CASE_BOUNDARY_PATTERN = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SYNONYM_PATTERNS = {
    # The frame letters of EuRoC and HOT3D, as in `p_RS_R_x` and `q_wo_w`.
    re.compile(r"(?i)^\s*([pqt])_(?:rs|wb|ws|wo)(?:_[rw](?=_))?_"): r"\1_",
    re.compile(r"(?i)cent(?:er|re)[ _]?eye"): "_head_",
    re.compile("[\N{GREEK SMALL LETTER MU}\N{GREEK CAPITAL LETTER MU}][sS]"): "_us",
    re.compile("\N{DEGREE SIGN}"): "_deg",
}


@lru_cache(maxsize=4096)
def tokenize_name(name: str) -> tuple[str, ...]:
    """Split `name` into lower-case words and numbers, with units in their short form.

    `HMD2PosX`, `HMD2POSX` and `/hmd_2/pos.x` all give hmd, 2, pos and x.
    """
    name = unicodedata.normalize("NFKC", name)
    for pattern, replacement in _SYNONYM_PATTERNS.items():
        name = pattern.sub(replacement, name)
    tokens = []
    for compound in re.findall(r"[^\W\d_]+|\d+", name):
        # Case boundaries are the fallback, because they split `TimeStamp` and `mS` incorrectly.
        parts = _split_compound(compound.lower())
        if len(parts) == 1 and parts[0] not in VOCABULARY and not AXIS_PATTERN.fullmatch(parts[0]):
            parts = _CASE_BOUNDARY_PATTERN.sub(" ", compound).lower().split()
        tokens += [UNIT_ALIASES.get(word, word) for part in parts for word in _split_compound(part)]
    return tuple(tokens)


def list_words(name: str) -> list[str]:
    """Return the tokens of `name` that are not numbers."""
    return [token for token in tokenize_name(name) if not token.isdecimal()]


def _split_compound(compound: str) -> list[str]:
    words = []
    while len(compound) <= _MAX_COMPOUND_LENGTH and (match := _FIRST_WORD_PATTERN.match(compound)):
        words.append(match[1])
        compound = compound[match.end() :]
    return [*words, compound] if compound else words
