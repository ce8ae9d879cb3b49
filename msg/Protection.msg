# The executive sends it to perception, which enforces it and repeats it in each Percept.

# Flat: x, y, z of one corner and of the opposite one, for each area in this dimension.
int32[] corners
