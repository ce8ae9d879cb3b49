# An act of the hands. Repeat it in each command until a Percept reports that it has ended.
#
# The body carries out each `act_id` at most once, so a late or repeated command is harmless.
# It waits for the crosshair to be on the target, and drops the act when commands stop naming it.

uint8 HOLD=0
uint8 DIG=1
uint8 USE_BLOCK=2
uint8 USE_ITEM=3
uint8 ATTACK=4
uint8 CLICK_ITEM=5
uint8 INTERACT=6
uint8 WAKE=7
uint8 action
int64 act_id
# The hotbar slot to hold, 0 to 8, or -1 to keep the present one.
int64 hotbar
int32[3] block
uint8 DOWN=0
uint8 UP=1
uint8 NORTH=2
uint8 SOUTH=3
uint8 WEST=4
uint8 EAST=5
uint8 face
int64 entity
# Use what is in the off hand, as to raise a shield.
bool offhand
