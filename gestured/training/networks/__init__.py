"""MotionNet, and GestureNet with each of its frame encoders."""
