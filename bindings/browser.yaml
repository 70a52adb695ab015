# Web browsers: swipe sideways through the tabs; swipe up or down, turn or beckon to scroll. On YouTube and Netflix,
# seek and set the volume.
#
# Scrolling is by keys, which reach the focused page wherever the pointer rests. No letter keys are used: they would
# be typed into a search box.

apps:
  - match: &browsers [firefox, chrome, chromium, edge, brave, vivaldi, opera, safari, librewolf, zen, epiphany]
    title: ["- YouTube", Netflix]    # a video's tab is called "Its name - YouTube"
    bindings:
      palm_to_fist: {media: play_pause}
      swipe_right: {keys: right}
      swipe_left: {keys: left}
      turn_clockwise: {volume: +5}
      turn_counterclockwise: {volume: -5}

  - match: *browsers
    bindings:
      swipe_right: {keys: ctrl+tab}
      swipe_left: {keys: ctrl+shift+tab}
      turn_clockwise: {keys: page_down}
      turn_counterclockwise: {keys: page_up}
      fold_up: {keys: page_down}
      swipe_down: {keys: page_down}
      swipe_up: {keys: page_up}
