"""The everyday phrases, a table to a topic. `chat.patterns` explains how they are written."""
