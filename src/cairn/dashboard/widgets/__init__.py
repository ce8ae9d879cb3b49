"""The Qt side of the dashboard. It only draws what the modules above it have worked out."""
