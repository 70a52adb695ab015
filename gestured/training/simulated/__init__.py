"""Labelled examples from simulated people."""
