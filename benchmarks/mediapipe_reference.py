"""Records MediaPipe's own hand points for tracker_agreement.py. Run it where mediapipe==0.10.21 is installed.

usage: python benchmarks/mediapipe_reference.py VIDEO_FOLDER REFERENCE.npz
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from mediapipe.python.solutions.hands import Hands

SECONDS_A_CLIP = 3
RATE = 15


def track(path: Path) -> np.ndarray:
    """[frames used, 1 + 63]: the frame's number, then its points."""
    video = cv2.VideoCapture(str(path))
    rate = video.get(cv2.CAP_PROP_FPS)
    rows = []
    with Hands(max_num_hands=1, model_complexity=0) as hands:
        for number in range(int(SECONDS_A_CLIP * rate)):
            read, frame = video.read()
            if read and number % max(1, round(rate / RATE)) == 0:
                found = hands.process(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)).multi_hand_landmarks
                points = [[p.x, p.y, p.z] for p in found[0].landmark] if found else np.full(63, np.nan)
                rows.append([number, *np.ravel(points)])
    return np.array(rows)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    np.savez(sys.argv[2], **{str(path.relative_to(folder)): track(path) for path in sorted(folder.rglob("*.mp4"))})
