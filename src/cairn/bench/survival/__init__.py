"""The survival suite: short, deadly trials of the reflexes."""
