"""Simulated people, as hand tracks and as video."""
