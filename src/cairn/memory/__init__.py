"""What the bot remembers: one SQLite file for each server and bot, shared by its nodes."""
