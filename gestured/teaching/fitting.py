"""Fits the taught gestures' network, with Adam."""

import numpy as np

from gestured.recognition.taught import Taught

_FRAME_UNITS, _WINDOW_UNITS = 32, 64
_STEPS, _LEARNING_RATE, _WEIGHT_DECAY = 1500, 4e-3, 0.3
_GESTURES, _MISSES, _STRANGERS = 64, 48, 112  # windows in a batch
_REVIEW_EVERY, _DOUBT = 250, 0.03  # steps; strangers are drawn more often the more they look like a gesture


def fit(
    classes: tuple[str, ...],
    gestures: list[np.ndarray],
    misses: np.ndarray,
    strangers: np.ndarray,
    random: np.random.Generator,
) -> Taught:
    """All are windows [W, 8, features]: of each class after the first, and two kinds of the first."""
    _, frames, features = strangers.shape
    sizes = (features, _FRAME_UNITS), (frames * _FRAME_UNITS, _WINDOW_UNITS), (_WINDOW_UNITS, len(classes))
    layers = [part for size in sizes for part in (random.normal(0, size[0] ** -0.5, size), np.zeros(size[1]))]
    taught = Taught(classes, tuple(layer.astype(np.float32) for layer in layers))
    means, squares = ([np.zeros_like(layer) for layer in taught.layers] for _ in range(2))

    each = max(_GESTURES // len(gestures), 2)
    answers = np.zeros(each * len(gestures) + _MISSES + _STRANGERS, int)
    answers[: each * len(gestures)] = np.arange(each * len(gestures)) // each + 1
    targets, chances = np.eye(len(classes), dtype=np.float32)[answers], np.ones(len(strangers))
    for step in range(_STEPS):
        if step % _REVIEW_EVERY == 0:
            chances = np.minimum(1 - taught.activations(strangers)[-1][:, 0], 0.3).astype(float) + _DOUBT
            drawn = random.choice(len(strangers), (_REVIEW_EVERY, _STRANGERS), p=chances / chances.sum())
        batch = [pool[random.integers(len(pool), size=each)] for pool in gestures]
        batch += [misses[random.integers(len(misses), size=_MISSES)], strangers[drawn[step % _REVIEW_EVERY]]]
        rate = _LEARNING_RATE * min((step + 1) / 50, 1 - step / _STEPS)
        gradients = _gradients(taught, np.concatenate(batch), targets)
        for layer, gradient, mean, square in zip(taught.layers, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-16 - square)
            layer -= rate * (mean / np.sqrt(square) + _WEIGHT_DECAY * layer)
    return taught


def _gradients(taught: Taught, windows: np.ndarray, targets: np.ndarray) -> list[np.ndarray]:
    """Of the cross-entropy, in the order of the layers."""
    frames, hidden, scores = taught.activations(windows)
    by_logit = (scores - targets).round(6) / len(windows)  # numbers near zero would make the arithmetic crawl
    by_hidden = by_logit @ taught.layers[4].T * (hidden > 0)
    by_frame = (by_hidden @ taught.layers[2].T * (frames > 0)).reshape(-1, _FRAME_UNITS)
    pairs = (windows.reshape(len(by_frame), -1), by_frame), (frames, by_hidden), (hidden, by_logit)
    return [part for inputs, by_output in pairs for part in (inputs.T @ by_output, by_output.sum(axis=0))]
