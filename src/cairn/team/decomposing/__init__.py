"""Turns skill calls into tasks for several bots."""
