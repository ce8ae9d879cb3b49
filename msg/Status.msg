bool in_world
# The bot is in the world, safety is active and the skills are served.
bool ready
string goal
string step
int64 done
int64 total
string note
# The reflex at the controls and its cause, if there is one.
string reflex
int64 queued
# Since the goal began or, without one, since the bot joined.
float64 game_seconds
float64 health
int64 food
float64[3] position
# Counted like `game_seconds`.
int64 deaths
string[] items
# With `items`, the inventory.
int32[] counts
# Where the goal comes from: user, rule, upkeep or own.
string origin
# The goals that are queued.
string[] waiting
# Why it does no work until it is told to go on, if so.
string paused
# The last few things that it has told its owners unasked, oldest first.
string[] notices
# How many there have been in all.
int64 noticed
# Game seconds since the bot joined.
float64 uptime
# Why the bot has left the server, once it has.
string ended
# The steps of the goal's plan.
string[] plan
# How many of them are finished.
int64 plan_done
int64 llm_calls
# With `llm_calls`, for all goals since the bot joined.
float64 cost_usd
# The bot's name as a player.
string name
# Of the game; empty until the bot has joined.
string version
string dimension
string difficulty
# The skills that it may not use.
string[] forbidden
# Of its goals that have one, under way or queued.
string[] keys
# The players in view.
string[] players
# Why the bot is off the server, while it tries to rejoin.
string away
# Changes when the executive is restarted. Its senders then have to send their keys again.
int64 executive
