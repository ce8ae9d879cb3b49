# Everything in view but the bot, as parallel arrays.

int32[] ids
string[] kinds
# Flat: x, y, z for each.
float64[] positions
float64[] velocities
int32[] flags
# A player's name, a dropped stack's item, a sheep's colour or what another mob holds.
string[] labels
# The size of a dropped stack or of a slime.
int32[] counts
# 0 for what is not alive. It may be left empty.
float64[] healths
