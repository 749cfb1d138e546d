"""`ensemble-explorer trace`: the table of rounds or of weights, without Qt."""

import json
from argparse import Namespace

from explorer.cli import settings, source
from explorer.cli.console import put, tell
from explorer.data.dataset import InputError
from explorer.export import latex, tables
from explorer.export.trace import Trace
from explorer.methods.registry import METHODS
from explorer.panels import weights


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
    trace = Trace(document)
    fit, table = trace.fit, trace.fit.table()
    if options.table == "weights":
        table = weights.weights_table(fit)
        tell(weights.limit_note(fit.timeline.rounds))
    if options.format == "table":
        summary = f"{trace.ending} {fit.summary()}".strip()
        put(f"{trace.heading}\n\n{tables.as_text(table)}\n{summary}\n")
    elif options.format == "json":
        report = trace.report | {options.table: tables.records(table)}
        put(json.dumps(report, indent=2, ensure_ascii=False, allow_nan=False) + "\n")
    else:
        tell(trace.ending if fit.stop else "")
        put(tables.as_csv(table) if options.format == "csv" else latex.as_latex(table))
    return 0
