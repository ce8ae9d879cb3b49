# Sent when a bot has news, and once a second.

string bot
bool in_world
string dimension
float64[3] position
# All that it holds now.
Claim[] claims
# What is new, and in turn some of the old, for a mate who missed them.
Discovery[] discoveries
