"""ContextNet: its examples, the network and its training."""
