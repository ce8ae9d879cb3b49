"""The living world: what spawns, grows and bites."""
