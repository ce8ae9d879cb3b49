# One thing that the executive did or found.

int64 tick
uint8 GOAL=0
uint8 GOAL_END=1
uint8 PLAN=2
uint8 VERDICT=3
uint8 SKILL=4
uint8 SKILL_END=5
uint8 NOTICE=6
uint8 ORDER=7
uint8 kind
# The goal that it belongs to, if any.
string goal
# The skill call of a verdict, or of a skill's start or end.
string subject
bool ok
# One of the constants in cairn/msg/Code.
uint8 code
# The reason, the model's answer or the notice.
string text
# Of a plan.
string[] steps
int64 llm_calls
# With `llm_calls`: what a plan cost or, at its end, a whole goal.
float64 cost_usd
# The same in the start and the end of one skill or goal.
int64 serial
