"""Learns gestures from a few performances, with numpy alone."""
