"""Access control: the token, the pairing code and the message rate limit."""

import secrets

PAIRING_CODE_DIGITS = 6
MAX_PAIRING_FAILURE_COUNT = 10  # in one run of the server, from all clients together
MAX_MESSAGE_RATE_HZ = 250  # twice the fastest display of current headsets
MAX_MESSAGE_BURST_COUNT = 250
_TOKEN_BYTES = 16


class Credentials:
    """A random token, and a short code that can be exchanged for it. Both are valid for one run of the server."""

    def __init__(self) -> None:
        self.token = secrets.token_hex(_TOKEN_BYTES)
        self.pairing_code = f"{secrets.randbelow(10**PAIRING_CODE_DIGITS):0{PAIRING_CODE_DIGITS}d}"
        self._failure_count = 0

    @property
    def is_pairing_locked(self) -> bool:
        return self._failure_count >= MAX_PAIRING_FAILURE_COUNT

    def is_valid_token(self, token: str) -> bool:
        """Compare `token` in constant time."""
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())

    def redeem_pairing_code(self, code: bytes) -> str | None:
        """Return the token, or None if `code` is wrong or pairing is locked. Whitespace in `code` is ignored."""
        if not self.is_pairing_locked and secrets.compare_digest(b"".join(code.split()), self.pairing_code.encode()):
            return self.token
        self._failure_count += 1
        return None


class RateLimiter:
    """A token bucket for the messages of one socket."""

    def __init__(self, now: float) -> None:
        self._allowance = float(MAX_MESSAGE_BURST_COUNT)
        self._update_time = now

    def admit_message(self, now: float) -> bool:
        """Return whether a message that arrives at `now`, in seconds, is within the limit."""
        refill = max(0.0, now - self._update_time) * MAX_MESSAGE_RATE_HZ
        self._allowance = min(MAX_MESSAGE_BURST_COUNT, self._allowance + refill)
        self._update_time = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True
