import pytest

from citeloom.loaders.parsing.authorship import Author, Byline
from citeloom.loaders.parsing.names import split_name


@pytest.mark.parametrize(
    ("written", "inverted"),
    [
        ("Namer, O", "Namer, O."),
        ("Namer O.", "Namer, O."),
        ("O. Namer", "Namer, O."),
        ("O Namer", "Namer, O."),
        ("Olive Namer", "Namer, Olive"),
        ("NAMER Olive", "NAMER, Olive"),
        ("Olive NAMER", "NAMER, Olive"),
        ("Namer J.A.", "Namer, J. A."),
        ("Namer J. A.", "Namer, J. A."),
        ("Namer JA", "Namer, J. A."),
        ("JA Namer", "Namer, J. A."),
        ("Namer JR", "Namer, J. R."),
        ("Namer II", "Namer, I. I."),
        ("Namer, J. Alpha", "Namer, J. Alpha"),
        ("Namer, Wai H", "Namer, Wai H."),
        ("Namer S.-P.", "Namer, S.-P."),
        ("Namer, J-D", "Namer, J.-D."),
        ("Namer Yu.A.", "Namer, Yu. A."),
        ("Namer É.", "Namer, É."),
        ("NAMER, IAN", "NAMER, IAN"),
        ("DE LEO GA", "DE LEO, G. A."),
        ("LI X", "LI, X."),
        ("van der Namer, J.", "van der Namer, J."),
        ("van der Namer J", "van der Namer, J."),
        ("Jan van der Namer", "van der Namer, Jan"),
        ("Alpha Ben Namer", "Namer, Alpha Ben"),
        ("Namer Other A.B.", "Namer Other, A. B."),
        ("Alpha B. Namer, Jr.", "Namer, Alpha B., Jr."),
        ("Namer, Jr., Alpha", "Namer, Alpha, Jr."),
        ("Namer Jr., A.", "Namer, A., Jr."),
        ("Namer Jr. A.", "Namer, A., Jr."),
        ("Namer AB 3rd", "Namer, A. B., 3rd"),
        ("Council, Alpha", "Council, Alpha"),
        ("Council A", "Council, A."),
        ("Namer", "Namer"),
        ("测试乙", "测试乙"),
        (" , ", ""),
    ],
)
def test_a_persons_name(written, inverted):
    name = split_name(written)
    assert (name.inverted, name.is_group) == (inverted, False)
    assert split_name(inverted) == name


@pytest.mark.parametrize(
    "written", ["The Hive Study Group", "BEE Consortium", "Centre for Wax, Honey and Pollen"]
)
def test_a_group_stays_whole(written):
    assert split_name(written) == (written, "", "", True)


def test_initials():
    assert split_name("Namer, Jean-Do P.").initials == "JDP"


@pytest.mark.parametrize(
    ("spelling", "place"),
    [
        ("Boehner, D", 0),
        ("D. Bohner", 0),
        ("Wang, Yi", 1),
        ("Wang, Y", None),
        ("Wang, Zhe", None),
        ("Namer, Andrew", 3),
        ("Lopez, M", 4),
        ("van Other, M", None),
    ],
)
def test_another_spelling_finds_its_author(spelling, place):
    names = ["Böhner, Dan", "Wang, Yi", "Wang, Yong", "Namer, J. Andrew", "van Lopez-Ruiz, Mar"]
    authors = [Author(name) for name in names]
    assert Byline(authors).find(spelling) is (None if place is None else authors[place])
