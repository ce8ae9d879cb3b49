"""Fight or flee."""
