import json
import shutil

import numpy as np
import pytest

from gestured.errors import GesturedError
from gestured.model_folder import built_in_model
from gestured.recognition.features import AGES, FEATURE_COUNT
from gestured.recognition.model import Model


def model_with(odds, folder):
    shutil.copytree(built_in_model(), folder, dirs_exist_ok=True)
    (folder / "model.json").write_text(json.dumps(json.loads((folder / "model.json").read_text()) | {"odds": odds}))
    return Model(folder)


def test_odds_weigh_one_gesture_in_one_way_of_judging(tmp_path):
    even, weighted = model_with({}, tmp_path), model_with({"generous": {"push": 3}}, tmp_path)
    window, push = np.zeros((len(AGES), FEATURE_COUNT), np.float32), even.classes.index("push")
    before, after = even.judge(window, "generous"), weighted.judge(window, "generous")
    assert after[push] / after[0] == pytest.approx(3 * before[push] / before[0], rel=1e-4, abs=0)
    assert after.sum() == pytest.approx(1)
    assert np.array_equal(weighted.judge(window), even.judge(window))


@pytest.mark.parametrize("odds", [{"strict": {"shove": 2}}, {"strict": {"push": 0}}, {"strict": 3}, {"lax": {}}, [1]])
def test_wrong_odds_are_refused(odds, tmp_path):
    with pytest.raises(GesturedError, match="damaged"):
        model_with(odds, tmp_path)
