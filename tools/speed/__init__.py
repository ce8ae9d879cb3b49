"""Times everything on a usual input, and on one of ten times the size."""
