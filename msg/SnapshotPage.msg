int64 session
# The map is as it was after this tick's Percept.
int64 tick
# 0 if there is no such snapshot.
int64 pages
MapUpdate map
