"""Building from a design."""
