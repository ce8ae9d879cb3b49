# Where the bot is. Names carry no `minecraft:` prefix, here or anywhere in a Percept.

string version
string dimension
int64 min_y
int64 height
int64 time_of_day
string difficulty
string game_mode
bool raining
bool thundering
# At the bot's feet.
string biome
