"""What to call each gesture, and how to perform it."""

INSTRUCTIONS = {
    "hold_palm": "Hold up an open palm, facing the camera, and keep it still for half a second.",
    "swipe_left": "Hold up an open hand, and sweep it to your left.",
    "swipe_right": "Hold up an open hand, and sweep it to your right.",
    "swipe_up": "Hold an open palm low in the picture, wait a moment, and sweep it up.",
    "swipe_down": "Hold an open palm high, and sweep it down briskly, fingers still up.",
    "push": "Hold your palm by your shoulder, and push it toward the camera.",
    "turn_clockwise": "Hold up an open hand, and turn it to the right like a dial.",
    "turn_counterclockwise": "Hold up an open hand, and turn it to the left like a dial.",
    "palm_to_fist": "Show your open palm, wait a moment, and close it into a fist.",
    "fist_to_palm": "Show your fist, wait a moment, and open it wide.",
    "fold_up": "Hold your hand out, palm up, and fold the fingers toward you: “come here”.",
    "point": "Hold up your first finger alone, and keep it still for a moment.",
    "pinch": "Hold your thumb and first finger apart, touch them together, and part them.",
    "slide_vertical": "Pinch, move your hand up or down, and let go.",
    "slide_horizontal": "Pinch, move your hand to one side, and let go.",
}


def title(gesture: str) -> str:
    return gesture.replace("_", " ").capitalize()


def instruction(gesture: str) -> str:
    return INSTRUCTIONS.get(gesture, "Make it as you did when you taught or recorded it.")
