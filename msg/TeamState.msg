# Of a large graph, only the tasks round the work in hand and the latest spans are carried.

string goal
string policy
# The clock that the spans are timed by.
float64 game_seconds
# Of all tasks, shown or not, how many are waiting, ready, running, done and failed.
int32[] counts
TaskView[] tasks
BotView[] bots
Span[] spans
int64 spans_left_out
# What the coordinator is doing, or how the goal ended.
string note
bool ended
bool ok
int64 llm_calls
float64 cost_usd
