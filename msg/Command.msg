# The answer to the Percept of `tick`. A channel that is None is left alone.

int64 session
int64 tick
Move[<=1] move
Look[<=1] look
Hands[<=1] hands
Window[<=1] window
# Its author is waiting for something that takes wall time, such as a search or a goal.
bool waiting
# Leave the server, for this reason, which is said in the chat first.
string logout
# A reflex has had a hand in it, so behaviour shaping must not slow it.
bool urgent
