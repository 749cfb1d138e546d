"""One small table, written in the ways people write it."""

from math import nan

import pytest
from numpy.testing import assert_array_equal

from explorer.data.dataset import Columns, InputError, Layout
from explorer.data.readers.load import load

HEADER = "height,mass,kind\n"
BODY = "1.5,1200,cat\n-2.25,340,dog\n3,56000,cat\n0.125,7,dog\n"
CLEAN = HEADER + BODY
FEATURES = [[1.5, 1200], [-2.25, 340], [3, 56000], [0.125, 7]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def each_line(pattern, text=CLEAN):
    return "".join(pattern.format(line, i) + "\n" for i, line in enumerate(text.splitlines()))


SPELLINGS = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "uneven tabs": CLEAN.replace(",", "\t").replace("3\t", "3\t\t"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": each_line("  {}", CLEAN.replace(",", "    ")),
    "no-break spaces": CLEAN.replace(",", " ").replace("3 ", "3\xa0\xa0"),
    "padded": CLEAN.replace(",", " , "),
    "quoted": each_line('"{}"', CLEAN.replace(",", '","')),
    "trailing separator": each_line("{},"),
    "trailing separator in rows only": HEADER + each_line("{},", BODY),
    "empty first column": each_line(",{}"),
    "markdown": each_line("| {} |", (HEADER + "--,--,--\n" + BODY).replace(",", " | ")),
    "code fence": f"```csv\n{CLEAN}```\n",
    "decimal commas": EUROPEAN,
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("56000", "56.000"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200").replace("56000", "56 000"),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("56000", '"56,000.0"'),
    "true minus and currency": CLEAN.replace("-", "−").replace("340", "$340"),
    "accounting": CLEAN.replace("-2.25", "(2.25)"),
    "full-width digits": CLEAN.replace("340", "３４０"),
    "exponents": CLEAN.replace("1200", "1.200E+03"),
    "title and note": f"Pets, weighed in 2024\n\n{CLEAN}\nSource: the vet, 2024\n",
    "padded title": f"Pets,,\n,,\n{CLEAN},,\n,,\n",
    "many empty rows": CLEAN + ",,\n" * 1_048_000,
    "export details": f"Exported,2024-01-05\nRows,4\nVersion,2\n\n{CLEAN}",
    "separator line": "sep=;\n" + EUROPEAN,
    "comments": '# a "b", c\n' + CLEAN.replace("3,", "# 9,9,cat\n3,"),
    "commented header": "# " + CLEAN.replace(",", " "),
    "units": HEADER + "cm,kg,-\n" + BODY,
    "types and roles": HEADER + "continuous,c,discrete\n,,class\n" + BODY,
    "grouped header": "size,size,\n" + CLEAN,
    "repeated header": CLEAN.replace("3,", f",,\nPart two,,\n{HEADER}3,"),
    "totals": CLEAN + "2.375,57547,Total\n",
    "totals first": HEADER + "2.375,57547,Total\n" + BODY,
    "years above the header": "2023,2023,kind\n" + CLEAN,
    "years below the header": HEADER + "2023,2024,\n" + BODY,
    "a name in the upper of two rows": "size,,kind\nheight,mass,\n" + BODY,
    "single quotes": each_line("'{}'", CLEAN.replace(",", "','")),
    "numbered rows": "id," + HEADER + each_line("{1},{0}", BODY),
    "R row names": HEADER + each_line('"r{1}",{0}', BODY),
    "unnamed index": "," + HEADER + each_line("{1},{0}", BODY),
    "second table": CLEAN + "\nmass,height,kind\n5,6,cat\n",
    "arff": "% pets\n@relation p\n@attribute 'height' real\n@attribute mass numeric\n"
    "@attribute kind {cat,dog}\n@data\n% it's here\n" + BODY.replace("cat", "'cat'"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_reads_like_the_clean_file(spelling):
    dataset = load(SPELLINGS[spelling])
    points = dataset.points
    assert points.features.tolist() == FEATURES
    assert points.target.tolist() == [0, 1, 0, 1]
    assert (*points.feature_names, points.target_name) == ("height", "mass", "kind")
    assert points.classes == ("cat", "dog")
    assert dataset.rows_skipped == 0


@pytest.mark.parametrize("above", ["", "Pets we have met\n", "# notes\n\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_without_a_header(above, separator):
    points = load(above + BODY.replace(",", separator)).points
    assert points.features.tolist() == FEATURES
    assert points.feature_names == ("column 1", "column 2")


@pytest.mark.parametrize("header", ["0,1,2", "0,1,label", "2019,2020,pet"])
def test_header_of_numbers(header):
    points = load(f"{header}\n{BODY}").points
    assert points.features.tolist() == FEATURES
    assert points.target_name == header.split(",")[2]


def test_header_setting_overrides_the_guess():
    assert load(BODY, layout=Layout(header=True)).points.feature_names == ("1.5", "1200")
    assert len(load("0,1,2\n" + BODY, layout=Layout(header=False)).points) == 5


def test_aligned_cells_may_hold_single_spaces():
    points = load(
        "leg size   mass   kind\n1.5   12   big cat\n2.5   34   dog\n3.5   5   dog"
    ).points
    assert points.feature_names == ("leg size", "mass")
    assert points.classes == ("big cat", "dog")


def test_text_with_other_separators_does_not_split_rows():
    text = 'a,b,note\n1.5,2,"1 2 3 4; 5"\n2.5,3.5,"two\nlines"\n4,x,"6 7 8 9; 1"\n5,6.5,y\n'
    dataset = load(text, Columns(x="a", target="b"))
    assert dataset.points.target.tolist() == [2, 3.5, 6.5]
    assert dataset.notes[0] == "1 row was skipped: b is not a number in line 5 (“x”)."


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8-sig", ("Größe", "Gewicht", "Art", "Bär", "Löwe")),
        ("utf-16", ("Größe", "Gewicht", "Art", "Bär", "Löwe")),
        ("cp1252", ("Größe", "Gewicht", "Tierart", "Bär", "Löwe")),
        ("gbk", ("身高", "体重", "动物种类", "小猫", "小狗")),
        ("cp949", ("신장", "몸무게", "동물 종류", "고양이", "강아지")),
    ],
)
def test_encodings(tmp_path, encoding, words):
    text = ",".join(words[:3]) + "\n" + BODY.replace("cat", words[3]).replace("dog", words[4])
    path = tmp_path / "pets.csv"
    path.write_bytes(text.encode(encoding))
    points = load(path).points
    assert (*points.feature_names, points.target_name) == words[:3]
    assert set(points.classes) == set(words[3:])


def test_euro_signs_from_windows_are_not_taken_for_letters_of_dos(tmp_path):
    path, towns = tmp_path / "rents.csv", ("Sülz", "Mülheim", "Ehrenfeld")
    rows = "".join(f"{towns[k % 3]};{40 + k},5;{500 + 7 * k},25 €\n" for k in range(60))
    path.write_text("Stadtteil;Fläche;Kaltmiete\n" + rows, "cp1252")
    points = load(path, Columns(target="Kaltmiete")).points
    assert (points.feature_names, points.target[1]) == (("Stadtteil", "Fläche"), 507.25)


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_excels_csv_for_dos_and_for_macintosh(tmp_path, encoding):
    path, towns = tmp_path / "rents.csv", ("Sülz", "Mülheim", "Köln")
    rows = "".join(f"{40 + k},5;{500 + 7 * k};{towns[k % 3]}\n" for k in range(60))
    path.write_text("Fläche;Größe;Stadtteil\n" + rows, encoding)
    points = load(path).points
    assert (points.feature_names, set(points.classes)) == (("Fläche", "Größe"), set(towns))


def test_a_guessed_encoding_is_named(tmp_path):
    path, text = tmp_path / "pets.csv", CLEAN.replace("height", "Temp °C")
    path.write_text(text, "cp1252")
    assert any("guessed" in note and "--encoding" in note for note in load(path).notes)
    assert "--encoding" not in " ".join(load(path, layout=Layout(encoding="cp1252")).notes)
    path.write_text(text, "utf-8")
    assert "--encoding" not in " ".join(load(path).notes)


def test_an_accent_far_down_the_file_counts(tmp_path):
    path = tmp_path / "late.csv"
    path.write_text(HEADER + BODY * 5000 + "1,2,bête\n", encoding="utf-8")
    assert load(path).points.classes == ("bête", "cat", "dog")


def test_a_gap_costs_its_row_only_in_the_target():
    text = "a,b,c,k\n1.5,2,,p\nNA,2,3,q\n2,3,?,q\n,1,1,p\n3,inf,1,p\n4,5,6,\n5,6,7,p\n"
    dataset = load(text, Columns("a", "b", "k"))
    expected = [[1.5, 2], [nan, 2], [2, 3], [nan, 1], [3, nan], [5, 6]]
    assert_array_equal(dataset.points.features, expected)
    assert dataset.notes[:3] == (
        "1 row was skipped: k is missing in line 7.",
        "3 rows have missing values and were kept: a in 2 and b in 1.",
        "Cells that cannot be read count as missing: b is not a number in line 6 (“inf”).",
    )


@pytest.mark.parametrize("cell", ["1_0", "10²", "1,5,5", "12 3", "1e999", "0x10", "True", "5 cm"])
def test_what_is_nearly_a_number_is_not_guessed_at(cell):
    dataset = load(CLEAN + f'"{cell}",1,cat\n')
    assert_array_equal(dataset.points.features, [*FEATURES, [nan, 1]])
    assert f"height is not a number in line 6 (“{cell}”)" in dataset.notes[1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CLEAN + "1,1,200,cat\n", "too many cells in line 6"),
        (CLEAN.replace(",", " ") + "1 cat\n", "too few cells in line 6"),
    ],
)
def test_shifted_rows_are_skipped(text, reason):
    dataset = load(text)
    assert dataset.points.features.tolist() == FEATURES
    assert reason in dataset.notes[0]


def test_a_row_of_words_near_the_top_is_not_the_header():
    dataset = load("a,b\n1.5,2.5\nn.d.,none\n" + "3.5,4.5\n" * 6)
    assert (dataset.points.feature_names, len(dataset.points), dataset.rows_skipped) == (
        ("a",),
        7,
        1,
    )


@pytest.mark.parametrize("label", ["Total", "Mean", "", "Yhteensä"])
def test_a_last_row_of_sums_is_not_a_point(label):
    dataset = load(
        f"town,a,b\nP,1.5,2\nQ,2,3.5\nR,4,1\nS,1,1\nT,1,2\n{label},9.5,9.5\n",
        Columns("a", None, "b"),
    )
    assert dataset.points.target.tolist() == [2, 3.5, 1, 1, 2]
    assert dataset.notes[0] == "The totals in line 7 were left out."


@pytest.mark.parametrize("label", ["Total", "All sites", ""])
def test_a_first_row_of_sums_is_not_a_point(label):
    dataset = load(f"town,a,b\n{label},9.5,9.5\nP,1.5,2\nQ,2,3.5\nR,4,1\nS,1,1\nT,1,2\n")
    assert dataset.points.target.tolist() == [2, 3.5, 1, 1, 2]
    assert dataset.notes[0] == "The totals in line 2 were left out."


def test_subtotals_are_left_out_only_if_they_add_up():
    rows = "P,1.5,2\nQ,2,3.5\nNorth total,3.5,5.5\nR,4,1\nS,1,1\nSubtotal,5,2\nTotal,8.5,7.5\n"
    dataset = load("town,a,b\n" + rows, Columns("a", None, "b"))
    assert dataset.points.target.tolist() == [2, 3.5, 1, 1]
    assert dataset.notes[0] == "The totals in lines 4, 7 and 8 were left out."
    films = "film,a,b\nUp,1.5,2\nHer,2,3.5\nTotal Recall,3,5\nJaws,4,1\n"
    assert len(load(films, Columns("a", None, "b")).points) == 4


def test_labels_stay_as_written_and_equal_numbers_are_one_class():
    assert load("x,y\n1,10\n2,2\n3,2.0\n4,+1\n5,1\n6,10\n").points.classes == ("+1", "2", "10")
    assert load("x,y\n1,None\n2,-\n3, None \n4,e\u0301\n5,é\n").points.classes == ("-", "None", "é")


def test_likely_typos_are_pointed_out():
    notes = " ".join(load(CLEAN + "5,6,cat\n1,2,Cat\n").notes)
    assert "The class “Cat” has a single row" in notes
    assert "“Cat” and “cat” look alike" in notes


def test_an_ambiguous_number_asks_for_the_decimal_mark():
    text = "a;b\n1.234;5\n2.500;7\n"
    with pytest.raises(
        InputError, match=r"“1.234” in line 2, column a, .*1.234 or 1234.*--decimal"
    ):
        load(text)
    assert load(text, layout=Layout(decimal=",")).points.features.tolist() == [[1234], [2500]]
    assert load(text, layout=Layout(decimal=".")).points.features.tolist() == [[1.234], [2.5]]


def test_an_ambiguous_number_beyond_the_sample_is_caught():
    rows = [f"{i % 97};{i % 89}\n" for i in range(20_000)]
    rows[12_345] = "1.000;5\n"
    with pytest.raises(InputError, match="line 12,347"):
        load("a;b\n" + "".join(rows))


def test_a_reading_that_rests_on_custom_is_said():
    dataset = load('a,b\n"1,395",5\n953,7\n')
    assert dataset.points.features.tolist() == [[1395], [953]]
    assert "“1,395” in a was read as 1395" in dataset.notes[0]
    assert "“1,980” in a was read as 1.98" in load("a;b\n1,980;2,5\n1,990;3\n").notes[0]
