"""What is to be trained, and on what."""

from dataclasses import dataclass
from pathlib import Path

from gestured.model_folder import Encoder

MOTION_SIDES = (56, 112, 224)
MOTION_FORMS = {"4rgb": 0, "3rgb+1diff": 1, "2rgb+2diff": 2, "1rgb+3diff": 3}  # to the number of differences
SCALES = range(2, 9)


@dataclass(frozen=True)
class Plan:
    """A network that is not trained is copied from the built-in model."""

    data: Path | None = None  # None is simulated people
    classes: tuple[str, ...] = ()  # none is all
    private: bool = False
    with_simulated: bool = True  # beside the data, for the hand encoder
    trains_gesture_net: bool = True
    trains_motion_net: bool = True
    trains_context_net: bool = False  # it takes longer than all the others
    encoder: Encoder = "hand"
    real: Path | None = None  # a labels.csv whose trainable hand tracks join the simulated people
    left_out: tuple[str, ...] = ()  # of those, people to score on
    scales: tuple[int, ...] = (3, 7)
    motion_form: str = "1rgb+3diff"
    motion_side: int = 56
    seed: int = 0
    effort: float = 1

    @property
    def has_context(self) -> bool:
        """The built-in ContextNet knows neither a data set's classes, nor to forget the people who are left out."""
        return not (self.trains_gesture_net and (self.data or self.left_out))

    def scaled(self, amount: float, least: int = 2) -> int:
        return max(least, round(amount * self.effort))
