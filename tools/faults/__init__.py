"""Injects faults into a running goal, across real processes, and asks the server how it ended."""
