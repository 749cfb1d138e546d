import csv
import io

import numpy as np
import pytest

from explorer.export.latex import as_latex, escaped
from explorer.export.tables import as_csv, as_text, records
from explorer.panels import view_model
from explorer.plotspec.plots import Column, Table
from tests.explorer.export.readers import pdf_pages, tool
from tests.explorer.user import document_of


def table_of(*texts):
    numbers = Column("n", "n", np.arange(len(texts)) / 3)
    return Table((Column("text", "text", np.array(texts, dtype=object)), numbers))


def compiled(folder, latex):
    (folder / "table.tex").write_text(latex, encoding="utf-8")
    document = r"\documentclass{article}\begin{document}\input{table}\end{document}"
    (folder / "main.tex").write_text(document)
    tool("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex", cwd=folder)
    return pdf_pages(folder / "main.pdf", "-layout")


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-cmd|x", "@SUM(A1)", "+1 if x ≤ 2, else −1"])
def test_csv_guards_what_a_spreadsheet_would_run(text):
    assert list(csv.reader(io.StringIO(as_csv(table_of(text)))))[1][0] == "'" + text


def test_csv_keeps_text_and_numbers_whole():
    texts = "<b>&_%$#", "분류", 'a;=1,"b"\nc'
    rows = list(csv.reader(io.StringIO(as_csv(table_of(*texts)))))[1:]
    assert [(text, float(n)) for text, n in rows] == list(
        zip(texts, (0, 1 / 3, 2 / 3), strict=True)
    )


def test_a_number_that_does_not_exist_is_empty():
    table = Table((Column("t", "t", np.array([1, 2])), Column("z", "Z", np.array([0.5, np.nan]))))
    assert records(table) == [{"t": 1, "z": 0.5}, {"t": 2, "z": None}]
    assert as_text(table) == "t       Z\n1  0.5000\n2\n"


def test_text_lines_up_wide_letters_and_drops_control_characters():
    lines = as_text(table_of("분류기", "a\x1b\nb")).splitlines()
    assert lines[1:] == ["분류기  0.0000", "a  b    0.3333"]


def test_latex_escapes_and_leaves_hangul():
    assert escaped(r"\input{x}") == r"\textbackslash{}input\{x\}"
    assert escaped("<b>&_%$# 분류") == r"\textless{}b\textgreater{}\&\_\%\$\# 분류"


def test_latex_compiles_with_awkward_labels_and_many_rounds(tmp_path):
    labels = np.array(["<b>&_%$#", "\\e{~^|\"'`--é μ"])[[0, 0, 0, 1, 1, 1, 0, 0, 0, 1]]
    boosted = view_model.fitted(document_of(np.arange(10), labels, panels=(), adaboost__rounds=90))
    median = view_model.fitted(
        document_of(np.arange(9), np.arange(9) ** 2.1, task="regress", panels=())
    )
    pages = compiled(tmp_path, as_latex(boosted.fit.table()) + "\n" + as_latex(median.fit.table()))
    assert "1 0.3000 0.4236" in pages[0]
    assert "<b>&" in pages[0]  # TeX draws an underscore as a rule, which is not text.
    assert "%$#" in pages[0]
    assert " 90 0." in pages[2]
    assert "train RMSE" in " ".join(pages)
