"""The running program: the one owner of state, the action queue and the control channel."""
