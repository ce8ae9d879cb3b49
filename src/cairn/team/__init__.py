"""Several bots share one goal through a task graph."""
