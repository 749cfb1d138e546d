import numpy as np
import pytest

from explorer.data.dataset import Columns, InputError
from explorer.data.points import ColumnKind, Feature, Task
from explorer.data.readers.column_selection import ColumnChooser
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
    "l": "uvw" * 4,
    "k": "3456" * 3,
    "i": [17 + i * 5 % 12 * 3 for i in range(12)],
    "w": [f"Name {i}" for i in range(12)],
    "d": [f"2024-{month:02}-01" for month in range(1, 13)],
    "y": ["yes", "no", "no"] * 4,
    "z": ["train", "train", "test"] * 4,
    "e": [""] * 12,
}
PETS = ("id,len,mass,age,pet", "nfgft")


def table(header, kinds):
    rows = zip(*(VALUES[kind] for kind in kinds), strict=True)
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("header", "kinds", "target", "task"),
    [
        (*PETS, "pet", CLASSIFY),
        ("pet,len,mass", "tfg", "pet", CLASSIFY),
        ("sick,len,mass", "bfg", "sick", CLASSIFY),
        ("Lfd,len,mass,ill,checked", "nfgbc", "ill", CLASSIFY),
        ("len,Class,mass,sex", "fbgt", "Class", CLASSIFY),
        ("x,y,group", "ngb", "group", CLASSIFY),
        ("y,a,b,c", "fgib", "y", REGRESS),
        ("t,mass", "ng", "mass", REGRESS),
        ("len,zone,mass", "flg", "mass", REGRESS),
        ("len,mass,part", "fgz", "mass", REGRESS),
        ("len,mass,pet,comment", "fgtw", "pet", CLASSIFY),
        ("len,pet,mass,year,site", "ftgkl", "mass", REGRESS),
        ("height,weight,sex", "fgt", "sex", CLASSIFY),
        ("len,mass,region", "fgl", "region", CLASSIFY),
        ("day,visitors", "di", "visitors", REGRESS),
        ("Age,Salary,Insured", "ifb", "Insured", CLASSIFY),
        ("PassengerId,Survived,Pclass,Name,Fare,Embarked", "nbkwfl", "Survived", CLASSIFY),
        ("tenure,TotalCharges,Churn,Paperless", "ifyy", "Churn", CLASSIFY),
        ("price,area,basement,furnishing", "ifyl", "price", REGRESS),
        ("carat,cut,price,x,y,z", "flifgg", "price", REGRESS),
        ("gender,lunch,reading score,writing score", "ttii", "writing score", REGRESS),
        ("acidity,alcohol,quality,Id", "fgkn", "quality", CLASSIFY),
        ("Age,Ticket class,Delay,Happy", "ilfb", "Happy", CLASSIFY),
        ("", "stfgfg", "column 2", CLASSIFY),
        ("", "lfgfgi", "column 6", REGRESS),
    ],
)
def test_the_target_is_guessed_from_place_name_and_values(header, kinds, target, task):
    points = load(table(header, kinds)).points
    assert (points.target_name, points.task) == (target, task)


def test_among_answers_of_yes_and_no_the_other_column_is_the_target():
    assert load(table("party,a,b,c,d", "tyyyy")).points.target_name == "party"


def test_every_usable_column_is_a_feature_and_the_others_are_named():
    header = "User ID,name,len,zone,born,checked,blank,part,Ticket no,pet"
    dataset = load(table(header, "swfldcezit"))
    assert dataset.points.columns == (
        Feature("len"),
        Feature("zone", ColumnKind.CATEGORY, ("u", "v", "w")),
        Feature("born", ColumnKind.DATE),
    )
    assert (
        "6 columns were left out: User ID and Ticket no (an id); name (names or free text); "
        "checked (the same in every row); blank (empty); "
        "part (a split into training and test rows)."
    ) in dataset.notes
    assert "User ID" not in " ".join(dataset.origin.notes_to_save)


@pytest.mark.parametrize(
    "text",
    [
        "hours,sleep,ok\n1,8,n\n2,6,n\n3,7,y\n4,5,y\n",
        table("shop_id,NO,pet", "kft"),
        table("x,y,pet", "nft"),
        "len,insured,pet\n5,x,p\n7,,q\n6,x,p\n9,,q\n",
    ],
)
def test_a_feature_is_not_mistaken_for_an_id_or_a_constant(text):
    assert len(load(text).points.columns) == 2


@pytest.mark.parametrize(
    ("asked", "features", "view", "target"),
    [
        (Columns(), "len mass age", (None, None), "pet"),
        (Columns(target="len"), "mass age pet", (None, None), "len"),
        (Columns(task=REGRESS), "len mass pet", (None, None), "age"),
        (Columns(x="MASS", target="5"), "mass", ("mass", None), "pet"),
        (Columns(x="mass"), "mass len", ("mass", "len"), "pet"),
        (Columns(y="mass"), "len mass", ("len", "mass"), "pet"),
        (Columns(x="age", y="len"), "age len", ("age", "len"), "pet"),
        (Columns(x="age", y="len", task=REGRESS), "age", ("age", None), "len"),
        (Columns("age", "len", "mass"), "age len", ("age", "len"), "mass"),
        (Columns(x="pet", target="len"), "pet", ("pet", None), "len"),
        (Columns(features=("age", "ID", "4")), "age id", (None, None), "pet"),
        (Columns("age", "len", features="all"), "len mass age", ("age", "len"), "pet"),
        (Columns("age", "len", task=REGRESS, features="all"), "mass age pet", ("age", None), "len"),
        (Columns(weights="mass"), "len age", (None, None), "pet"),
    ],
)
def test_what_is_asked_for_is_kept(asked, features, view, target):
    dataset = load(table(*PETS), asked)
    points, origin = dataset.points, dataset.origin
    assert (" ".join(points.feature_names), points.target_name) == (features, target)
    assert (origin.columns.x, origin.columns.y) == view
    assert load(origin.source, origin.columns, origin.layout).origin == origin


def test_weights_are_asked_for_or_found_by_their_exported_name():
    assert load(table(*PETS), Columns(weights="mass")).points.weights.tolist() == VALUES["g"]
    exported = table("len,sample_weight,pet", "fgt")
    assert load(exported).points.weights.tolist() == VALUES["g"]
    assert load(exported, Columns(weights="")).points.weights is None
    with pytest.raises(InputError, match="Every weight in w is 0"):
        load("a,w,k\n1,0,p\n5,0,q\n", Columns(weights="w"))


def test_codes_become_categories_when_asked():
    asked = Columns(kinds=(("Zone", ColumnKind.CATEGORY),))
    points = load(table("zone,len,pet", "kft"), asked).points
    assert points.columns[0].categories == ("3", "4", "5", "6")
    assert points.features[:5, 0].tolist() == [0, 1, 2, 3, 0]


def test_what_a_file_declares_beats_a_guess_and_the_user_beats_both():
    text = "rooms\tclass\tsize\tnote\nc\td\tc\tc\nclass\t\t\tmeta\n"
    text += "".join(f"{1 + i % 2}\t{'pq'[i % 2]}\t{i * 1.5}\t{i / 4}\n" for i in range(12))
    points = load(text).points
    assert (points.feature_names, points.target_name) == (("class", "size"), "rooms")
    assert points.task is REGRESS
    assert load(text, Columns(target="class")).points.feature_names == ("rooms", "size")


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (Columns(x="size"), "no column “size”.* 1 to 5.*“len”"),
        (Columns(features=("len", "6")), "no column “6”"),
        (Columns(x="len", y="2"), "different columns"),
        (Columns(target="pet", task=REGRESS), "pet holds text such as “p”.*“len”"),
        (Columns(target="len", weights="pet"), "pet holds text"),
        (Columns(target="len", kinds=(("pet", ColumnKind.NUMBER),)), "pet holds text"),
        (Columns(target="len", task=CLASSIFY), "more than 10 different values.*--task"),
        (Columns(target="pet", features=("len", "pet")), "pet is the target"),
        (Columns(weights="len", features=("len",)), "len holds the weights"),
        (Columns(x="age", features=("len",)), "age is on an axis"),
        (Columns(features=()), "No column is a feature"),
    ],
)
def test_impossible_choices_are_explained(asked, message):
    with pytest.raises(InputError, match=message):
        load(table(*PETS), asked)


@pytest.mark.parametrize("rows", [1000, 30_000])
def test_too_many_categories_are_left_out_unless_asked_for(rows):
    # In the longer table, most of the towns are in rows that the sample misses.
    towns = [f"t{i % 256 if i > rows - 9000 and i % 997 < 800 else i % 3}" for i in range(rows)]
    text = "town,len,pet\n" + "".join(f"{t},{i / 8},{'pq'[i % 2]}\n" for i, t in enumerate(towns))
    dataset = load(text)
    assert dataset.points.feature_names == ("len",)
    assert "1 column was left out: town (more than 255 categories)." in dataset.notes
    with pytest.raises(InputError, match="town has more than 255 categories"):
        load(text, Columns(features=("town", "len")))


def test_a_column_that_varies_only_outside_the_sample_is_kept():
    rows = [f"0,{i / 8},7,{'pq'[i % 2]}" for i in range(30_000)]
    rows[20_001] = "1,0.5,7,p"
    points = load("\n".join(["rare,len,same,pet", *rows])).points
    assert points.feature_names == ("rare", "len")
    assert np.flatnonzero(points.features[:, 0]).tolist() == [20_001]


def test_2000_columns_are_read_and_more_are_refused():
    def wide(count):
        return table(",".join(f"c{k}" for k in range(count)), "f" * (count - 1) + "t")

    assert load(wide(2000)).points.features.shape == (12, 1999)
    with pytest.raises(InputError, match="2,000"):
        load(wide(2001))


def test_the_task_follows_the_whole_target_not_the_sample():
    rows = [f"{i / 8},{i % 2}" for i in range(30_000)]
    rows[20_001:20_021] = [f"0.5,{i + 2}" for i in range(20)]
    dataset = load("\n".join(["a,b", *rows]))
    assert (dataset.points.task, len(dataset.points)) == (REGRESS, 30_000)


def test_preview_shows_the_table_and_samples_all_of_a_sorted_one():
    seen = preview("Title\na;b;k\n" + "1,5;2;p\n" * 20_000 + "3;4;q\n" * 20_000)
    assert seen.names == ("a", "b", "k")
    assert (seen.layout.separator, seen.layout.decimal, seen.layout.header) == (";", ",", True)
    points = seen.points(ColumnChooser(seen.table).choose(Columns("b", "a", "k"), Columns()))
    assert points.classes == ("p", "q")
    assert len(points) < 2000
    assert points.features[0].tolist() == [2, 1.5]
