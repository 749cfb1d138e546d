import zipfile
from math import nan
from pathlib import Path

import pytest
from numpy.testing import assert_array_equal

from explorer.data.dataset import Columns, InputError, Layout
from explorer.data.readers import grid
from explorer.data.readers.load import load, preview

PETS = [["len", "mass", "sick"], [1.234, 1200, 0], [2.5, "3,5", 1], [4, "", 1], [5, 6, 0]]
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def xlsx_rows(rows, top=1, letters="ABC"):
    def cell(place, value):
        if isinstance(value, str) and value.startswith("="):
            return f'<c r="{place}"><f>{value[1:]}</f><v/></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    return "".join(
        f'<row r="{r}">'
        + "".join(cell(f"{c}{r}", v) for c, v in zip(letters, row, strict=False))
        + "</row>"
        for r, row in enumerate(rows, top)
    )


def xlsx(folder, merged=(), styles="", properties="", **sheets):
    listed = "".join(f'<sheet name="{n}" r:id="{n}"/>' for n in sheets)
    links = "".join(
        f'<Relationship Id="{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in sheets
    )
    root = f'<Relationship Id="w" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    book = f"<workbookPr {properties}/><sheets>{listed}</sheets>"
    parts = {
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}">{book}</workbook>',
        "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    merges = "".join(f'<mergeCell ref="{span}"/>' for span in merged)
    for name, rows in sheets.items():
        cells = f"<sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells>"
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet>{cells}</worksheet>"
    return zipped(folder / "book.xlsx", parts)


def ods(folder, rows, repeat=1):
    def cell(value):
        if isinstance(value, tuple):
            return cell(value[0]).replace("/>", f' table:number-rows-spanned="{value[1]}"/>')
        if value is None:
            return "<table:covered-table-cell/>"
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string" office:string-value="{value}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    start = f'<table:table-row table:number-rows-repeated="{repeat}">'
    body = "".join(start + "".join(map(cell, row)) + "</table:table-row>" for row in rows)
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="Pets">{body}</table:table>',
    }
    return zipped(folder / "book.ods", parts)


def check_pets(dataset):
    assert_array_equal(dataset.points.features, [[1.234, 1200], [2.5, 3.5], [4, nan], [5, 6]])
    assert dataset.points.classes == ("0", "1")


def test_xlsx_table_away_from_the_corner(tmp_path):
    check_pets(load(xlsx(tmp_path, Pets=xlsx_rows(PETS, top=3, letters="CDE"))))


def formatted(folder, number_format, properties=""):
    """A column of 45352, 45353.5 and 45383 in a built-in format or a custom one."""
    custom = isinstance(number_format, str)
    codes = f"<numFmts><numFmt numFmtId='164' formatCode='{number_format}'/></numFmts>" * custom
    formats = f'<xf numFmtId="0"/><xf numFmtId="{164 if custom else number_format}"/>'
    rows = xlsx_rows([["day", "kind"], [45352, "p"], [45353.5, "q"], [45383, "p"]])
    rows = rows.replace('<c r="A', '<c s="1" r="A')
    path = xlsx(folder, (), f"{codes}<cellXfs>{formats}</cellXfs>", properties, Days=rows)
    points = load(path).points
    return points.columns[0].kind, points.features[:, 0].tolist()


@pytest.mark.parametrize("code", [14, 22, 31, "DD.MM.YYYY", "[$-409]d-mmm-yy;@", 'yyyy"年"m"月"'])
def test_cells_formatted_as_dates_are_dates(tmp_path, code):
    # 1 January 1970 is day 25,569 in the 1900 system, and day 24,107 in the 1904 system.
    assert formatted(tmp_path, code) == ("date", [19783, 19784.5, 19814])
    assert formatted(tmp_path, code, 'date1904="1"') == ("date", [21245, 21246.5, 21276])


@pytest.mark.parametrize("code", [2, '0.0 "days"', r"0.0\ \m", "[Red]0.0"])
def test_the_letters_of_a_unit_or_a_colour_make_no_date(tmp_path, code):
    assert formatted(tmp_path, code) == ("number", [45352, 45353.5, 45383])


def test_ods(tmp_path):
    check_pets(load(ods(tmp_path, PETS)))


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen(tmp_path):
    line = xlsx_rows([["x", "y"], [1, 0.5], [2, 1.5]])
    path = xlsx(tmp_path, Empty="", Notes=xlsx_rows([["Hello"]]), Pets=xlsx_rows(PETS), Line=line)
    seen = preview(path)
    assert (seen.sheets, seen.layout.sheet) == (("Empty", "Notes", "Pets", "Line"), "Pets")
    note = "The sheet “Pets” was read, and not “Empty”, “Notes” and “Line” (--sheet)."
    assert note in load(path).notes
    for sheet in ("line", "4"):
        assert load(path, layout=Layout(sheet=sheet)).points.target.tolist() == [0.5, 1.5]
    for sheet in ("Cats", "Notes", "Empty"):
        with pytest.raises(InputError, match="--sheet"):
            load(path, layout=Layout(sheet=sheet))


def test_a_merged_cell_fills_its_range(tmp_path):
    rows = [["Pets", "", ""], ["Size", "", "kind"], ["len", "mass", ""]]
    rows += [[1.5, 2, "cat"], [2.5, 3, ""], [3.5, 4, "dog"], [4.5, "", ""], ["From the vet"]]
    merged = ["C1:E1", "C2:D2", "E2:E3", "E4:E5", "E6:E7", "D6:D7", "C8:E8"]
    dataset = load(xlsx(tmp_path, merged, Pets=xlsx_rows(rows, letters="CDE")))
    points = dataset.points
    assert (*points.feature_names, points.target_name) == ("len", "mass", "kind")
    assert points.features.tolist() == [[1.5, 2], [2.5, 3], [3.5, 4], [4.5, 4]]
    assert (points.target.tolist(), dataset.rows_skipped) == ([0, 0, 1, 1], 0)


def test_a_merged_cell_in_ods(tmp_path):
    rows = [["len", "kind"], [1.5, ("cat", 2)], [2.5, None], [3.5, ("dog", 2)], [4.5, None]]
    assert load(ods(tmp_path, rows)).points.target.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("top", [1, 900_000])
def test_a_stray_cell_in_another_sheet_does_not_count(tmp_path, top):
    stray = xlsx_rows([["Hello"]]) + xlsx_rows([[1]], top + 1, letters=["DKK"])
    check_pets(load(xlsx(tmp_path, Notes=stray, Pets=xlsx_rows(PETS), More=stray)))


def test_hidden_rows_are_read_and_named(tmp_path):
    rows = xlsx_rows(PETS).replace('<row r="3"', '<row r="3" hidden="1"')
    dataset = load(xlsx(tmp_path, Pets=rows + '<row r="9" hidden="1"/>'))
    check_pets(dataset)
    assert "The sheet hides row 3; hidden rows are read like any other." in dataset.notes


def test_formulas_without_values_are_named(tmp_path):
    rows = [["len", "mass", "kind"], [1.5, "=A2*2", "p"], [2.5, "=A3*2", "q"], [3.5, "=A4*2", "p"]]
    cause = "The formulas in B2, B3 and B4 have no saved values"
    assert cause in " ".join(load(xlsx(tmp_path, Pets=xlsx_rows(rows))).notes)
    with pytest.raises(InputError, match=cause):
        load(xlsx(tmp_path, Pets=xlsx_rows(rows, letters="AB")))
    with pytest.raises(InputError, match=cause):
        load(xlsx(tmp_path, Pets=xlsx_rows(rows)), Columns(target="mass"))


def test_small_files_that_would_fill_the_memory_are_refused(tmp_path, monkeypatch):
    stray = xlsx_rows([[1]], top=900_000, letters=["BAA"])
    with pytest.raises(InputError, match="900,000 rows by 1,379 columns"):
        load(xlsx(tmp_path, Pets=xlsx_rows(PETS) + stray))
    with pytest.raises(InputError, match="more than 1,000,000 rows"):
        load(ods(tmp_path, PETS, repeat=1_000_000))
    monkeypatch.setattr(grid, "MAX_BYTES", 10**6)
    with pytest.raises(InputError, match="Unpacked, the workbook is larger than 1 MB"):
        load(xlsx(tmp_path, Pets=" " * 10**6))


def test_damage_anywhere_is_reported_or_harmless(tmp_path):
    path = xlsx(tmp_path, Pets=xlsx_rows(PETS))
    whole, refused = path.read_bytes(), 0
    for place in range(4, len(whole), 23):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        try:
            check_pets(load(path))
        except InputError:
            refused += 1
    assert refused > 10


def test_xls():
    check_pets(load(Path(__file__).with_name("pets.xls")))
