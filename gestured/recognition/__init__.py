"""Timestamped frames or hand points to events. No devices, threads or clock."""
