"""The standard ROS topics, for tools that know nothing of Cairn."""
