"""The settings, layers and panels that the sums of trees share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.document.scene import Scene, Workspace
from explorer.document.timeline import Phase
from explorer.methods import boosting, plane
from explorer.methods.additive import inspectors, losses
from explorer.methods.additive.fit import AdditiveFit
from explorer.methods.additive.words import COMBINE
from explorer.methods.base import WAITING, CodeLine, Layer, Panel, Snapshot
from explorer.methods.label_encoding import class_count
from explorer.plotspec.controls import Choice, Control, Number, seed
from explorer.plotspec.formatting import exponent
from explorer.plotspec.plots import PlotGrid

FLAGS = boosting.FLAGS | {name: name for name in ("start", "subsample", "bins", "seed")}
LAYERS = (
    *plane.LAYERS,
    plane.LEARNER_LAYER,
    Layer("weights", "Residual as marker area", Workspace.CLASSIFY),
    Layer("rings", "Residuals", Workspace.REGRESS),
    Layer("residuals", "The plot of residuals", Workspace.REGRESS),
)


@dataclass(frozen=True)
class AdditiveSettings(boosting.BoostingSettings):
    start: float | None = None
    """None is the best constant."""
    subsample: float = 1.0
    bins: int = 0
    """0 tries every cut."""
    seed: int = 0

    def summary_in(self, scene: Scene) -> str:
        extras = [f"{self.subsample:.0%} sample"] * (self.subsample < 1)
        extras += [f"{self.bins} bins"] * (self.bins > 0)
        extras += [] if self.start_for(scene) is None else [f"start {self.start:g}"]
        return " · ".join([self.summary, *extras])

    def for_estimator(self) -> dict[str, Any]:
        return {
            "n_estimators": self.rounds,
            "learning_rate": self.learning_rate,
            "max_depth": self.depth,
            "subsample": self.subsample,
            "max_bins": self.bins or None,
            "random_state": self.seed,
        }

    def start_for(self, scene: Scene) -> float | None:
        """One number cannot start a sum for each of several classes."""
        return self.start if class_count(scene) <= 2 else None


def controls(key: str, scene: Scene, probability: bool = False) -> tuple[Control, ...]:
    """With `probability`, the start is one."""
    settings, found = scene.settings[key], list[Control]()
    if class_count(scene) <= 2:
        reach = 20 if scene.data.points.classes else 10**15
        low, high, usual = (0.01, 0.99, 0.5) if probability else (-reach, reach, 0.0)
        given = settings.start is not None and low <= settings.start <= high
        options = (None, "the best constant"), (settings.start if given else usual, "a number")
        found.append(Choice(f"{key}.start", "Start from", options, "F₀, before any tree"))
        if settings.start is not None:
            name, decimals = (
                "Probability" if probability else "F₀",
                max(2, 2 - exponent(settings.start)),
            )
            found.append(Number(f"{key}.start", name, low, high, 0.1, decimals=min(decimals, 15)))
    tip = "The share of the points that each tree sees"
    found.append(Number(f"{key}.subsample", "Subsample", 0.05, 1, 0.1, tip, percent=True))
    tip = "Cutting only between bins is quicker on a large table"
    options_of_bins = sorted(
        {0, 16, 64, 256, min(max(settings.bins, 2), 256) * bool(settings.bins)}
    )
    bins = tuple((n, f"between {n} bins" if n else "exact") for n in options_of_bins)
    return *found, Choice(f"{key}.bins", "Cuts", bins, tip), *boosting.class_controls(scene)


def algorithm(settings: AdditiveSettings, best: str | None, *own: CodeLine) -> tuple[CodeLine, ...]:
    """`best` is the best constant, unless the user gives the start."""
    return (
        CodeLine("F_0=" + (best or r"\text{the given start}"), start=True),
        boosting.FOR_EACH_ROUND,
        *[CodeLine(r"\text{draw some of the points}", Phase.SAMPLE)] * (settings.subsample < 1),
        *own,
        CodeLine(r"\text{scale it to }\nu\,h_t", Phase.SHRINK),
        CodeLine(COMBINE, Phase.COMBINE),
    )


def probability(n_classes: int, phase: Phase) -> tuple[CodeLine, ...]:
    """The line that says what p is, where there are classes."""
    latex = r"p=\mathrm{softmax}\,F(x)" if n_classes > 2 else r"p=1/(1+e^{-F(x)})"
    return (CodeLine(latex, phase),) * bool(n_classes)


def seed_control(key: str, draws: bool) -> tuple[Control, ...]:
    return (seed(f"{key}.seed", "Decides which points are left out"),) * draws


def is_additive(scene: Scene) -> bool:
    """Whether the method on the canvas is a sum of trees with numbers in their leaves."""
    return scene.method in ("gradient", "newton") or (
        scene.method == "adaboost"
        and boosting.variant_of(scene.settings["adaboost"], scene) != "discrete"
    )


def panel(
    name: str,
    tab: str,
    title: str,
    build: Callable[[Snapshot, Any], PlotGrid],
    kind: type[AdditiveFit] = AdditiveFit,
    offered: Callable[[Scene], bool] = is_additive,
) -> Panel:
    """A panel on whichever sum of that kind has the canvas."""

    def grid(snapshot: Snapshot) -> PlotGrid:
        if isinstance(snapshot.fit, kind):
            return build(snapshot, snapshot.fit)
        other = "This page is not about the method on the canvas. Its title chooses another."
        return WAITING if offered(snapshot.scene) else PlotGrid(message=other)

    return Panel(name, tab, title, grid, offered=offered)


PANELS = (
    panel("training-loss", "Charts", "Training loss", inspectors.loss_by_round),
    panel("split", "Inspect", "Why this split?", inspectors.why_this_split),
    panel("leaf", "Inspect", "Why this leaf value?", inspectors.why_this_leaf),
    panel("losses", "Inspect", "The losses and their gradients", losses.losses_chart),
)
