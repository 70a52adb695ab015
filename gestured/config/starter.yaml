# yaml-language-server: $schema=bindings.schema.json
#
# Your gestured bindings. A save takes effect at once, and `gestured check` lists what is bound.
# Gestures: swipe_left, swipe_right, swipe_up, swipe_down, push, turn_clockwise, turn_counterclockwise,
# palm_to_fist, fist_to_palm, fold_up

# Presets: default, browser, media, presentation, reading. What you write below beats them.
# In the default, gestures count for 6 seconds after fist_to_palm, and push disarms gestured until the next one.
include: default

# sensitivity: medium     # low, medium or high
# wake: none              # gestures count at any time, without fist_to_palm first

# In every application:
bindings:
  # turn_clockwise: {volume: +5}
  # turn_counterclockwise: {volume: -5}
  # fold_up: none

# In some applications. The first block that matches and binds the gesture wins.
apps:
  # - match: [mpv, vlc]
  #   bindings:
  #     fold_up: {keys: f}
