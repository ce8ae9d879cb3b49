string id
string title
uint8 WAITING=0
uint8 READY=1
uint8 RUNNING=2
uint8 DONE=3
uint8 FAILED=4
uint8 state
# Those that are shown too.
string[] after
# One for each bot that it needs. A milestone has none.
string[] goals
string[] crew
# How many have failed.
int64 attempts
float64 estimate
# How the last attempt ended.
string reason
# What keeps it from starting, in words.
string[] blockers
# It cannot start as things stand: it, or a task before it, has failed or has no able bot.
bool stuck
