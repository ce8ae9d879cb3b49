"""Talking with owners, and acting on their standing orders."""
