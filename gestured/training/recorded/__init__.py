"""Labelled examples from recorded clips, streamed from disk."""
