"""AdaBoost's own charts."""

from dataclasses import replace

from explorer.methods.adaboost.method import AdaBoostRun
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT, SECOND, Series, by_round
from explorer.plotspec.marks import ColourRole, Rule, Stroke
from explorer.plotspec.plots import PlotGrid


def error_and_vote(snapshot: Snapshot, run: AdaBoostRun) -> PlotGrid:
    cursor, chance = snapshot.cursor_of(run), float(run.rounds.chance)
    errors = Series("", run.rounds.errors, run.timeline.reached(cursor, "error"))
    votes = Series("", run.model.estimator_weights_, run.timeline.reached(cursor, "vote"))
    limit = Rule(1, chance, LIMIT, high_text="chance")
    title, covering = "Each learner's weighted error ε", (0.0, chance * 1.35)
    return PlotGrid(
        (
            by_round(title, [errors], cursor.round, beneath=(limit,), covering=covering),
            by_round("Each learner's vote α", [votes], cursor.round),
        ),
        columns=1,
    )


def loss_and_bound(snapshot: Snapshot, run: AdaBoostRun) -> PlotGrid:
    losses, bounds, size = run.rounds.losses, run.rounds.bounds, snapshot.size(run)
    if losses is None:
        return PlotGrid(
            message="The loss ∏Z and its bound hold for two classes. "
            "Set one class against the rest in the settings."
        )
    series = [
        Series("training error", run.training_errors, size),
        Series("loss ∏Z", losses, size, SECOND),
    ]
    note = "The mean exponential loss is ∏Z, and the training error never exceeds it."
    if bounds is None:
        note += " The bound exp(−2Σγ²) needs learning rate 1."
    else:
        series.append(Series("exp(−2Σγ²)", bounds, size, Stroke(ColourRole.MUTED)))
        note += " With γ = ½ − ε, exp(−2Σγ²) bounds both. None of this speaks of test error."
    chart = by_round("Exponential loss and its bound", series, size, covering=(0.0, 1.0))
    normalisers = Series("", run.model.normalisers_[: len(losses)], size, SECOND)
    factors = by_round(
        "Z, by which each round scales the loss", [normalisers], size, covering=(1.0,)
    )
    return PlotGrid((replace(chart, note=note, weight=1.8), factors), columns=1)
