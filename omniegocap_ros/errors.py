"""The exceptions that are reported to the user as a message, without a traceback."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from omniegocap_ros.status import Status, StatusCode

# torch, onnxruntime and the dynamic loader have no exception class for a failed allocation.
_ALLOCATION_ERROR_TEXTS = ("allocate memory", "not enough memory", "bad_alloc", "failed to map segment")


class InputError(ValueError):
    """A file, parameter or sample is invalid. The message names the cause, and `code` classifies it."""

    def __init__(self, message: str, code: StatusCode = StatusCode.INVALID_INPUT) -> None:
        super().__init__(message)
        self.code = code

    @property
    def status(self) -> Status:
        return Status(self.code, str(self))


class WriteError(OSError):
    """Writing a file failed. The message names the file."""


USER_ERRORS = (InputError, OSError, MemoryError)


def is_allocation_error(error: Exception) -> bool:
    """Return whether `error` reports a failed memory allocation."""
    if isinstance(error, OSError) and error.errno == errno.ENOMEM:
        return True
    return isinstance(error, MemoryError) or any(text in str(error) for text in _ALLOCATION_ERROR_TEXTS)


@contextmanager
def convert_allocation_errors() -> Iterator[None]:
    """Raise `MemoryError`, with a message for the user, if an allocation fails in any library."""
    try:
        yield
    except Exception as error:
        if not is_allocation_error(error):
            raise
        raise MemoryError("Out of memory. Split the input, or raise the memory limit of the process.") from error
