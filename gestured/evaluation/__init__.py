"""Scores recognition against labelled recordings and simulated video."""
