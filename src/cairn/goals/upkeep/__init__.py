"""What the bot does for itself, below its user's goals."""
