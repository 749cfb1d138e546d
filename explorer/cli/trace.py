"""`ensemble-explorer trace`: the table of rounds, without Qt."""

import json
from argparse import Namespace
from dataclasses import asdict, replace
from typing import Any

from explorer.cli import source
from explorer.cli.console import put, tell
from explorer.data.points import Task
from explorer.document.document import Document
from explorer.document.scene import Layers, Scene
from explorer.export import latex, tables
from explorer.methods.base import Run, Snapshot
from explorer.methods.point_method import PointRun
from explorer.panels import compare, view_model
from explorer.plotspec.formatting import counted


def run(options: Namespace) -> int:
    document = source.read_points(options)
    source.ignore_idle_seed(options, document.scene)
    snapshot = _boosted(document)
    fit = snapshot.fit
    assert isinstance(fit, PointRun)
    table, ending = fit.table(), _ending(snapshot, fit)
    assert table is not None
    if options.format == "table":
        rows = tables.as_text(table)
        put(f"{_heading(snapshot.scene, fit)}\n\n{rows}\n{ending}\n")
    elif options.format == "json":
        report = _report(snapshot.scene, fit) | {"ending": ending, "rounds": tables.records(table)}
        put(json.dumps(report, indent=2, ensure_ascii=False, allow_nan=False) + "\n")
    else:
        tell(ending if fit.stop else "")
        put(tables.as_csv(table) if options.format == "csv" else latex.as_latex(table))
    return 0


def _boosted(document: Document) -> Snapshot:
    """The finished boosting of the current scene, whichever method had its canvas."""
    source.check_points(document.scene)
    method: type[Run] = compare.COMPARED_METHODS[document.scene.workspace][0]
    scene = replace(document.scene, method=method.name, panels=(), layers=Layers())
    fit = method(scene, lambda *_: None)
    scene = replace(scene, cursor=fit.timeline.at(fit.timeline.last_index))
    return Snapshot(document.with_scene(document.current, scene), {method.name: fit})


def _heading(scene: Scene, fit: PointRun) -> str:
    points = scene.data.points
    task = f"{points.target_name} from {' and '.join(points.feature_names)}"
    what = f"{scene.data.title}: {task}, {counted(len(points), 'point')}"
    return f"{what}\n{fit.title}: {fit.settings(scene)[0]}"


def _positive(fit: PointRun) -> str | None:
    """The class that is +1, if there is one."""
    return fit.points.classes[fit.encoding.places[1]] if len(fit.encoding) == 2 else None


def _ending(snapshot: Snapshot, fit: PointRun) -> str:
    rounds = counted(fit.timeline.rounds, "round")
    if not fit.stop:
        return f"Completed {rounds}."
    return (
        f"Stopped after {rounds}: {fit.stop}. {view_model.canvas(snapshot).plots[0].notice}".strip()
    )


def _report(scene: Scene, fit: PointRun) -> dict[str, Any]:
    data, points, settings = scene.data, scene.data.points, asdict(scene.boosting)
    model: Any = fit.model
    classifies = points.task is Task.CLASSIFY
    unused = {"picks", "loss", "resample", "seed"} if classifies else {"picks"}
    return {
        "source": data.title,
        "task": points.task,
        "method": fit.title,
        "features": points.feature_names,
        "target": points.target_name,
        **({"classes": points.classes, "positive": _positive(fit)} if classifies else {}),
        "rows_used": len(points),
        "rows_skipped": data.rows_skipped,
        "notes": data.notes,
        "settings": {name: value for name, value in settings.items() if name not in unused},
        "stop_reason": model.stop_reason_,
    }
