"""AdaBoost's own charts."""

from dataclasses import replace

from explorer.document.timeline import Phase
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.base import Snapshot
from explorer.methods.boosting import learner_errors
from explorer.methods.charts import LIMIT, SECOND, Series, by_round
from explorer.plotspec.marks import ColourRole, Rule, Stroke
from explorer.plotspec.plots import PlotGrid


def error_and_vote(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    cursor, chance = snapshot.cursor_of(fit), float(fit.rounds.chance)
    errors = Series("", learner_errors(fit), fit.timeline.reached(cursor, Phase.ERROR))
    votes = Series("", fit.model.estimator_weights_, fit.timeline.reached(cursor, Phase.VOTE))
    limit = Rule(1, chance, LIMIT, high_text="chance")
    title, covering = "Each learner's weighted error ε", (0.0, chance * 1.35)
    return PlotGrid(
        (
            by_round(title, [errors], cursor.round, beneath=(limit,), covering=covering),
            by_round("Each learner's vote α", [votes], cursor.round),
        ),
        columns=1,
    )


def loss_and_bound(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    losses, bounds, size = fit.rounds.losses, fit.rounds.bounds, snapshot.size(fit)
    if losses is None:
        return PlotGrid(
            message="The exponential loss and its bound hold for two classes. "
            "Set one class against the rest in the settings."
        )
    name, factor = "loss ∏Z", "Z"
    note = "The mean exponential loss is ∏Z, and the training error never exceeds it."
    if not fit.settings.half:
        name, factor = "loss", "Z·exp(−α/2)"
        note = "With no ½ in α the loss is the mean of exp(−½y·Σαh). "
        note += "The training error never exceeds it."
    series = [
        Series("training error", fit.training_errors, size),
        Series(name, losses, size, SECOND),
    ]
    if bounds is None:
        note += " The bound exp(−2Σγ²) needs learning rate 1."
    else:
        series.append(Series("exp(−2Σγ²)", bounds, size, Stroke(ColourRole.MUTED)))
        note += " With γ = ½ − ε, exp(−2Σγ²) bounds both. None of this speaks of test error."
    chart = by_round("Exponential loss and its bound", series, size, covering=(0.0, 1.0))
    each = Series("", fit.rounds.loss_factors, size, SECOND)
    title = f"{factor}, by which each round scales the loss"
    factors = by_round(title, [each], size, covering=(1.0,))
    return PlotGrid((replace(chart, note=note, weight=1.8), factors), columns=1)
