# A part of a team's goal. One bot does its steps in order.

string title
SkillCall[] steps
# The tasks that must succeed first, by their places in the reply, which are all earlier.
int32[] after
# Who must do it, if that matters.
string bot
# How many bots do the steps, each in full and all at once.
int64 bots
