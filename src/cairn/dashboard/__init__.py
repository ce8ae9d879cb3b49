"""A window on a running bot or a replay, in rqt or by itself."""
