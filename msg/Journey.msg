# The route that a skill is following, in the game's coordinates. Empty if there is none.

int64 tick
# Flat: x, y, z of the feet at each step.
float64[] points
# Flat: x, y, z of the block that it leads to, or towards.
int32[] targets
# Flat: x, y, z of each block to be dug on the way.
int32[] digs
