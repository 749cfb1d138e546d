"""The settings that AdaBoost and AdaBoost.R2 share."""

from explorer.model.controls import Control, Number
from explorer.model.scene import MAX_ROUNDS, Change, Scene
from explorer.model.wording import counted

CONTROLS: tuple[Control, ...] = (
    Number("boosting.rounds", "Rounds", 1, MAX_ROUNDS, tip="How many learners to fit at most"),
    Number(
        "boosting.learning_rate", "Learning rate ν", 0.01, 2, 0.1, "Every vote is scaled by this", 2
    ),
    Number("boosting.depth", "Depth", 1, 20, tip="How deep each learner may grow; 1 is a stump"),
)


def summary(scene: Scene) -> str:
    settings = scene.boosting
    learners = "stumps" if settings.depth == 1 else f"depth {settings.depth}"
    rate = "" if settings.learning_rate == 1 else f" · ν = {settings.learning_rate:g}"
    return f"{counted(settings.rounds, 'round')} · {learners}{rate}"


def more_rounds(scene: Scene) -> Change | None:
    rounds = scene.boosting.rounds
    more = next((n for n in (10, 50, 100, 200, 500, 1000, 2000, 5000) if n > rounds), MAX_ROUNDS)
    return {"boosting.rounds": more} if more > rounds else None
