int64 entity_id
# Of the feet.
float64[3] position
float64[3] velocity
float64 yaw
float64 pitch
float64 eye_height
bool on_ground
bool against_wall
bool sprinting
bool sneaking
bool in_water
bool head_in_water
bool in_lava
bool on_fire
float64 fall_distance
float64 health
int64 food
float64 saturation
int64 air
int64 deaths
Effect[] effects
bool sleeping
# A shield has been up for long enough to stop a blow.
bool blocking
# Ticks of freezing in powder snow, which hurts from 140.
int64 frozen
float64 absorption
# From 0, just after a swing or a change of item, to 1.
float64 attack_charge
# How often the server has moved the bot further than a correction, respawns apart.
int64 teleports
# Where the bot last died, if that was in this dimension.
int32[<=3] last_death
