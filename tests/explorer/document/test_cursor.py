from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.document.timeline import START, Cursor, Phase, Timeline

PHASES = tuple(Phase(name) for name in ("fit", "error", "vote", "combine"))
timelines = st.builds(
    Timeline, st.just(PHASES), st.integers(0, 5), st.sampled_from([None, "error"])
)


def steps_of(timeline):
    whole = [Cursor(t + 1, phase) for t in range(timeline.rounds) for phase in PHASES]
    dropped = [Cursor(timeline.rounds + 1, name) for name in ("fit", "error")]
    return [START, *whole, *(dropped if timeline.rejected_at else [])]


@settings(derandomize=True)
@given(timelines)
def test_stepping_by_phase_visits_every_step_both_ways(timeline):
    steps = steps_of(timeline)
    assert [timeline.moved(step, 1, True) for step in steps] == [*steps[1:], steps[-1]]
    assert [timeline.moved(step, -1, True) for step in steps] == [START, *steps[:-1]]


@settings(derandomize=True)
@given(timelines)
def test_counts_of_what_has_been_reached(timeline):
    steps = steps_of(timeline)
    for index, step in enumerate(steps):
        passed = [earlier.phase for earlier in steps[1 : index + 1]]
        assert timeline.combined(step) == passed.count("combine")
        assert timeline.reached(step, "error") == passed.count("error")


def test_stepping_by_round_lands_on_combine():
    timeline = Timeline(PHASES, 3)
    assert timeline.moved(Cursor(2, "error"), 1, False) == Cursor(2)
    assert timeline.moved(Cursor(2, "error"), -1, False) == Cursor(1)


def test_a_step_beyond_the_end_shows_the_finished_ensemble():
    assert Timeline(PHASES, 3, "error").nearest(Cursor(40)) == Cursor(3)
    assert Timeline(PHASES, 0, "error").nearest(Cursor(40)) == Cursor(1, "error")
