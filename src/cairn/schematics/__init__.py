"""Designs to build: read from files, fitted to a version of the game, and put in their place."""
