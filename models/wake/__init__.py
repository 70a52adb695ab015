"""WakeNet, which spots an open palm while gestured is asleep, and what trains it."""
