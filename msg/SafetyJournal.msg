# In which order things reached safety, which is all that a replay cannot work out itself.

# 0 is the first of a safety process.
int64 page
# JSON: the configuration that the reflexes read, throughout this page.
string settings
bool current
bool activated
# With `current` and `activated`, the state before the first call.
bool stopped
# Flat: a call and its number. 0 perceive, 1 request, 2 answer (each with its tick), 3 mirror
# current, 4 activate, 5 emergency stop (each with 0 or 1), 6 forget, 7 the reflex, hashed.
int32[] calls
