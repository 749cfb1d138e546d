"""AdaBoost's own charts."""

from dataclasses import replace

from explorer.model.adaboost.run import AdaBoostRun
from explorer.model.charts import LIMIT, SECOND, Series, by_round
from explorer.model.marks import Rule, Stroke, Tone
from explorer.model.picture import Sheet
from explorer.model.run import Moment


def error_and_vote(moment: Moment, run: AdaBoostRun) -> Sheet:
    cursor, chance = moment.cursor_of(run), float(run.rounds.chance)
    errors = Series("", run.rounds.errors, run.timeline.reached(cursor, "error"))
    votes = Series("", run.model.estimator_weights_, run.timeline.reached(cursor, "vote"))
    limit = Rule(1, chance, LIMIT, high_text="chance")
    title, covering = "Each learner's weighted error ε", (0.0, chance * 1.35)
    return Sheet(
        (
            by_round(title, [errors], cursor.round, beneath=(limit,), covering=covering),
            by_round("Each learner's vote α", [votes], cursor.round),
        ),
        columns=1,
    )


def loss_and_bound(moment: Moment, run: AdaBoostRun) -> Sheet:
    losses, bounds, size = run.rounds.losses, run.rounds.bounds, moment.size(run)
    if losses is None:
        return Sheet(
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
        series.append(Series("exp(−2Σγ²)", bounds, size, Stroke(Tone.MUTED)))
        note += " With γ = ½ − ε, exp(−2Σγ²) bounds both. None of this speaks of test error."
    chart = by_round("Exponential loss and its bound", series, size, covering=(0.0, 1.0))
    normalisers = Series("", run.model.normalisers_[: len(losses)], size, SECOND)
    factors = by_round(
        "Z, by which each round scales the loss", [normalisers], size, covering=(1.0,)
    )
    return Sheet((replace(chart, note=note, weight=1.8), factors), columns=1)
