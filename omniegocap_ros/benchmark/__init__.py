"""Speed measurement."""
