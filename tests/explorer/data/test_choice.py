import pytest

from explorer.data.dataset import Columns, InputError
from explorer.data.points import Task
from explorer.data.readers.load import load, preview

CLASSIFY, REGRESS = Task.CLASSIFY, Task.REGRESS
VALUES = {
    "n": range(1, 13),
    "s": range(40_000_000, 40_000_000 + 12 * 977, 977),
    "f": [i * 1.25 + 0.5 for i in range(12)],
    "g": [(i * 7 % 12) / 8 for i in range(12)],
    "t": "pq" * 6,
    "b": "011" * 4,
    "c": ["ok"] * 12,
}
PETS = ("id,len,mass,age,pet", "nfgft")


def table(header, kinds):
    rows = zip(*(VALUES[kind] for kind in kinds), strict=True)
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("header", "kinds", "expected"),
    [
        (*PETS, ("len", "mass", "pet", CLASSIFY)),
        ("pet,len,mass", "tfg", ("len", "mass", "pet", CLASSIFY)),
        ("sick,len,mass", "bfg", ("len", "mass", "sick", CLASSIFY)),
        ("User ID,sex,len,mass,sick", "stfgb", ("len", "mass", "sick", CLASSIFY)),
        ("Lfd,len,mass,sick,checked", "nfgbc", ("len", "mass", "sick", CLASSIFY)),
        ("len,Class,mass,sex", "fbgt", ("len", "mass", "Class", CLASSIFY)),
        ("x,y,group", "ngb", ("x", "y", "group", CLASSIFY)),
        ("id,len,pet", "nft", ("len", None, "pet", CLASSIFY)),
        ("id,len,mass", "nfg", ("len", None, "mass", REGRESS)),
        ("t,mass", "ng", ("t", None, "mass", REGRESS)),
        ("len,len,pet", "fgt", ("len", "len (2)", "pet", CLASSIFY)),
        ("", "sfgb", ("column 2", "column 3", "column 4", CLASSIFY)),
    ],
)
def test_guesses(header, kinds, expected):
    assert load(table(header, kinds)).origin.columns == Columns(*expected)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (Columns(x="MASS", target="5"), ("mass", None, "pet", CLASSIFY)),
        (Columns(x="mass"), ("mass", "len", "pet", CLASSIFY)),
        (Columns(x="age", y="len"), ("age", "len", "pet", CLASSIFY)),
        (Columns(x="age", y="len", task=REGRESS), ("age", None, "len", REGRESS)),
        (Columns("age", "len", "mass", REGRESS), ("age", None, "mass", REGRESS)),
        (Columns(target="len"), ("mass", None, "len", REGRESS)),
        (Columns(task=REGRESS), ("len", None, "age", REGRESS)),
    ],
)
def test_what_is_asked_for_is_kept(asked, expected):
    origin = load(table(*PETS), asked).origin
    assert origin.columns == Columns(*expected)
    assert load(origin.source, origin.columns, origin.layout).origin == origin


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (Columns(x="size"), "no column “size”.* 1 to 5.*“len”"),
        (Columns(x="6"), "no column “6”"),
        (Columns(x="len", y="2"), "different columns"),
        (Columns(x="pet"), "pet holds text such as “p”.*“len”"),
        (Columns(target="pet", task=REGRESS), "pet holds text"),
        (Columns(target="len", task=CLASSIFY), "more than 10 different values.*--task"),
    ],
)
def test_impossible_choices_are_explained(asked, message):
    with pytest.raises(InputError, match=message):
        load(table(*PETS), asked)


def test_the_task_follows_the_whole_target_not_the_sample():
    rows = [f"{i / 8},{i % 2}" for i in range(30_000)]
    rows[20_001:20_021] = [f"0.5,{i + 2}" for i in range(20)]
    dataset = load("\n".join(["a,b", *rows]))
    assert (dataset.points.task, len(dataset.points)) == (REGRESS, 30_000)


def test_preview_shows_the_table_and_samples_all_of_a_sorted_one():
    seen = preview("Title\na;b;k\n" + "1,5;2;p\n" * 20_000 + "3;4;q\n" * 20_000)
    assert (seen.names, seen.numeric) == (("a", "b", "k"), (True, True, False))
    assert seen.rows[0] == ("1,5", "2", "p")
    assert (seen.layout.separator, seen.layout.decimal, seen.layout.header) == (";", ",", True)
    points = seen.points(Columns("b", "a", "k"))
    assert points.classes == ("p", "q")
    assert len(points) < 2000
    assert points.features[0].tolist() == [2, 1.5]


def test_preview_shows_a_table_that_gives_no_points():
    seen = preview("a,b\np,q\nr,s\n")
    assert (seen.rows, seen.columns) == ((("p", "q"), ("r", "s")), Columns())
    with pytest.raises(InputError, match="No column holds numbers"):
        seen.points()
