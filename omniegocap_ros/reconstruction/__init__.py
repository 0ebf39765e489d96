"""The offline and live solvers, which estimate poses from calibrated frames."""
