"""Farming, fishing and sleeping."""
