# Music and video: close your hand to pause, swipe to seek, and turn for the volume while a player has the focus.

# These reach the player that is playing, focused or not.
bindings:
  palm_to_fist: {media: play_pause}
  swipe_right: {seek: +10}
  swipe_left: {seek: -10}

# A focused player gets its own keys, which work on every platform and without a plug-in.
apps:
  - match: mpv
    bindings:
      palm_to_fist: {keys: space}

  - match: [mpv, vlc]
    bindings:
      swipe_right: {keys: right}
      swipe_left: {keys: left}

  - match: spotify
    bindings:
      swipe_right: {media: next}
      swipe_left: {media: previous}

  - match: [mpv, vlc, spotify]
    bindings:
      turn_clockwise: {volume: +5}
      turn_counterclockwise: {volume: -5}
