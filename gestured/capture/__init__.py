"""Cameras and files to timestamped frames or hand points."""
