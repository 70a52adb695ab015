# Slides, in any program: the swipes send the same keys as a presenter's clicker.

notices: false    # the audience would see them

bindings:
  swipe_right: {keys: page_down}
  swipe_left: {keys: page_up}
  # A speaker's hands are always moving, so nothing else counts.
  swipe_up: none
  swipe_down: none
  push: none
  turn_clockwise: none
  turn_counterclockwise: none
  palm_to_fist: none
  fold_up: none

gestures:
  swipe_right: {cooldown: 1}    # never two slides at once
  swipe_left: {cooldown: 1}
