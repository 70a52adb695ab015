from gestured.capture.video import write_video
from gestured.simulation.demo import demo_film


def write_demo(path, gestures):
    times, frames = zip(*demo_film(gestures), strict=True)
    write_video(path, frames, round(1 / (times[1] - times[0])))
