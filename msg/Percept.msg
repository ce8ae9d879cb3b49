# Changes whenever the map starts afresh: at a login or in another dimension.
int64 session
# Rises by one with each Percept, across sessions too.
int64 tick
# It comes this early so that a reader of a recording finds it without decoding the rest.
MapUpdate map
# The bot is alive, has been placed, and the ground under it has arrived.
bool in_world
# Why the bot has left the server, once it has.
string ended
# Why the bot is off the server, while it tries to rejoin.
string away
# How often the bot has joined. No act outlives a login.
int64 logins
# Seconds from the last Percept to its command; infinite if none came. Not for decisions.
float64 answered_in
Realm realm
BodyState body
Slots inventory
# The selected hotbar slot, 0 to 8.
int64 held
# What the last opened container held, by the server's last word.
Slots container
Entities entities
# How many chunks have arrived and wait for room in a later Percept.
int64 chunks_pending
# The latest acts of hands and window. Each stays for some ticks after it has ended.
ActReport[] acts
# This tick's lines, the bot's own among them.
ChatLine[] chat
# This tick's damage to anything in view.
Hurt[] hurts
Pickup[] pickups
# Who is online, the bot included.
string[] players
# The bot's own.
string name
Protection protection
