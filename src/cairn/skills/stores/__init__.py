"""Chests, gifts and what else changes hands."""
