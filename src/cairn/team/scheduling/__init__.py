"""Gives ready tasks to free, able bots."""
