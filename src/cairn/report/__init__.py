"""One self-contained HTML page about recorded runs and benchmark episodes."""
