"""The type of a progress reporter."""

from collections.abc import Callable, Iterable

# Wraps a list of work items, as tqdm does. `iter` reports nothing.
ProgressReporter = Callable[[list], Iterable]
