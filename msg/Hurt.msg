int64 victim
# The damage type, such as `mob_attack`, `arrow` or `fall`.
string kind
# The entity to blame, which for an arrow is its archer, or 0.
int64 attacker
