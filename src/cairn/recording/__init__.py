"""Writes and reads rosbags, and replays them to the reflexes. It needs no running ROS."""
