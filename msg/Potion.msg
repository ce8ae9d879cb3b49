int64 slot
# As the game's registry has it: `healing`, `strong_healing`, `water`.
string name
