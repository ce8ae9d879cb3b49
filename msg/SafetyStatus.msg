# Skills may run: the node is active and the emergency stop is released.
bool active
# The reflex that has preempted the skills; empty when all is clear.
string reflex
string cause
# When it last cancelled a skill.
int64 preempted_tick
# The emergency stop is held.
bool stopped
# The reflex that has borrowed the body for a moment. The skill stands by, uncancelled.
string pause
# Why it last refused a skill's step.
string veto
uint8[] vetoed_goal
int64 vetoed_tick
