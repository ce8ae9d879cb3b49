"""Following players and hunting mobs."""
