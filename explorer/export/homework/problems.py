"""Which problems go on a worksheet: fresh ones from a seed, or the user's points. No Qt."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from ensembles.stops import StopReason
from explorer.data.dataset import InputError
from explorer.document.scene import Scene
from explorer.methods.base import Method
from explorer.methods.problems import whole
from explorer.methods.registry import METHODS
from explorer.practice.attempt import Attempt

MAX_COPIES = 500
MAX_SEED = 2**31 - 1

PRINTABLE = {method.id: method for method in METHODS.values() if method.worksheet}


def fresh_seed() -> int:
    """One that a student cannot guess, as it reproduces the answers."""
    return secrets.randbelow(MAX_SEED + 1)


def drawn(scene: Scene, method: Method, seed: int) -> Iterator[Attempt]:
    """Different problems without end. Asking for more leaves the earlier ones as they were."""
    rng, seen = Random(seed), set()
    while True:
        problem = Attempt.fresh(scene, method.id, whole(rng, 0, MAX_SEED))
        points = problem.scene.data.points
        if (key := (points.features.tobytes(), points.target.tobytes())) not in seen:
            seen.add(key)
            yield problem


def of_points(scene: Scene, method: Method) -> Attempt:
    """The scene's points, conventions, λ and γ, with the other settings of a drawn problem."""
    points = scene.data.points
    if scene.workspace not in method.workspaces:
        others = (each.id for each in PRINTABLE.values() if scene.workspace in each.workspaces)
        raise InputError(
            f"A worksheet on {method.title} is about classification, and these points are for "
            f"regression. Choose another method: {', '.join(others)}."
        )
    if points.classes and (classes := len(np.unique(points.target))) != 2:
        raise InputError(f"A worksheet needs two classes, and these points have {classes}.")
    assert method.problems is not None
    usual, own = method.problems(Random(0), scene), scene.settings[method.settings_key]
    chosen = replace(usual.settings, **{name: getattr(own, name) for name in usual.drawn})
    settings = {**scene.settings, method.settings_key: chosen}
    problem = Attempt.of_scene(replace(scene, method=method.id, settings=settings))
    fit = problem.fit
    if fit.stop_reason is StopReason.PERFECT:
        raise InputError("One stump separates these points. Put a point among the other class.")
    if fit.stop:
        raise InputError(
            f"On these points {fit.title} stops in round {fit.timeline.rounds + 1} ({fit.stop}), "
            "before the worksheet ends. Move or relabel a point."
        )
    return problem
