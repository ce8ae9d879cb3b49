# What a skill needs in order to go on where it was interrupted. Empty starts afresh.

# How many the inventory must hold at the end; for `explore`, the blocks covered.
int64 target
# Flat: x, y, z of each block that it has put down, or of the last steps of its stairs.
int32[] placed
# Flat: x, y, z, the number of items and the tick when they are done, for each furnace.
int32[] loaded
# x, y, z of where it began, if it has to know.
int32[] anchor
# The tick by which it must end, if there is one.
int64 deadline
# What it has done that the inventory does not show, such as kills.
int64 done
# Flat: x, y, z of each block that it has put down for now and must take away again.
int32[] scaffold
# How many were carried at the start, for skills that end with fewer.
int64[<=1] baseline
# Flat: the id and the count of each item that was carried at the start, and so is no haul.
int32[] owned
