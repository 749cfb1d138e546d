"""`ensemble-explorer trace`: the table of rounds or of weights, without Qt."""

import json
from argparse import Namespace
from dataclasses import replace
from typing import Any

from explorer.cli import settings, source
from explorer.cli.console import put, tell
from explorer.data.dataset import InputError
from explorer.data.labels import label_key
from explorer.data.phrases import listed
from explorer.document.scene import Scene
from explorer.export import latex, tables
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.panels import weights
from explorer.plotspec.formatting import counted


def run(options: Namespace) -> int:
    if options.method is None:  # Not whichever method has a document's canvas.
        for own in (method for method in METHODS.values() if options.example in method.opens):
            tell(f"This example was made for {own.title}. To trace that, give --method {own.id}.")
        options.method = "adaboost"
    elif options.method.lower() == "all":
        raise InputError("trace prints one method at a time. Choose it with --method.")
    document = source.read_points(options)
    scene, method = document.scene, METHODS[document.scene.method]
    source.check_points(scene)
    settings.report_idle_flags(options, scene, [method])
    fit = method.request(scene).fit()
    assert isinstance(fit, PointFit)
    scene = replace(scene, cursor=fit.timeline.at(fit.timeline.last_index))
    snapshot = Snapshot(document.with_scene(document.current, scene), {method.id: fit})
    table, ending = fit.table(), _ending(snapshot, fit)
    if options.table == "weights":
        table = weights.weights_table(fit)
        tell(weights.limit_note(fit.timeline.rounds))
    if options.format == "table":
        rows = tables.as_text(table)
        put(f"{_heading(scene, fit)}\n\n{rows}\n{f'{ending} {fit.summary()}'.strip()}\n")
    elif options.format == "json":
        report = _report(scene, fit) | {"ending": ending, options.table: tables.records(table)}
        put(json.dumps(report, indent=2, ensure_ascii=False, allow_nan=False) + "\n")
    else:
        tell(ending if fit.stop else "")
        put(tables.as_csv(table) if options.format == "csv" else latex.as_latex(table))
    return 0


def _heading(scene: Scene, fit: PointFit) -> str:
    points = scene.data.points
    names = points.feature_names
    features = listed(names) if len(names) <= 5 else counted(len(names), "feature")
    task = f"{points.target_name} from {features}"
    what = f"{scene.data.title}: {task}, {counted(len(points), 'point')}"
    if (positive := _positive(fit)) and label_key(positive) != 1:
        what += f", {positive} = +1"
    return f"{what}\n{fit.title}: {fit.method.controls(scene)[0]}"


def _positive(fit: PointFit) -> str | None:
    """The class that is +1, if there is one."""
    two = fit.classifies and len(fit.encoding) == 2
    return fit.points.classes[fit.encoding.class_indices[1]] if two else None


def _ending(snapshot: Snapshot, fit: PointFit) -> str:
    rounds = counted(fit.timeline.rounds, fit.method.unit)
    if not fit.stop:
        return f"Completed {rounds}."
    return f"Stopped after {rounds}: {fit.stop}. {fit.canvas(snapshot).plots[0].notice}".strip()


def _report(scene: Scene, fit: PointFit) -> dict[str, Any]:
    data, points = scene.data, scene.data.points
    return {
        "source": data.title,
        "task": points.task,
        "method": fit.title,
        "features": points.feature_names,
        "target": points.target_name,
        **({"classes": points.classes, "positive": _positive(fit)} if fit.classifies else {}),
        "rows_used": len(fit.points),
        "rows_skipped": data.rows_skipped,
        "notes": [*data.notes, *filter(None, [fit.sample_notice])],
        **fit.report(),
        "stop_reason": fit.stop_reason,
    }
