"""Whether two written names can be one person's, and how likely that is from the names alone."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..parsing.names import PARTICLES, split_name
from ..storage.keys import words_of

# So many researchers share these that even a full name does not tell who is meant.
VERY_COMMON_SURNAMES = frozenset(
    "bai cai cao chan chang chen cheng cho choi chu chung cui dai deng ding dong du fan fang feng "
    "fu gao gu guo han he ho hong hou hsu hu huang hwang jang jeong jia jiang jin jung kang kim "
    "kumar kwon lai lam le lee lei li liang liao lim lin liu lu luo ma meng ng nguyen oh pan park "
    "peng pham qian qin qiu ren seo shen shi shin singh song su sun tan tang tian tran tsai wan "
    "wang wei wen wong wu xia xiao xie xu xue yan yang yao ye yin yoo yoon yu yuan zeng zhang zhao "
    "zheng zhong zhou zhu zou".split()
)
# With one of these and only initials, a name may be several people's.
COMMON_SURNAMES = VERY_COMMON_SURNAMES | frozenset(
    "adams ahmad ahmed ali allen anderson andersson baker brown campbell clark cohen costa das "
    "davies davis evans fernandez ferreira garcia gomez gonzalez green gupta hall hansen harris "
    "hernandez hill inoue ito ivanov jackson jensen johansson johnson jones kato khan king "
    "kobayashi lewis lopez martin martinez meyer miller moore muller nakamura nelson nielsen "
    "oliveira patel pereira perez roberts robinson rodrigues rodriguez rossi saito sanchez santos "
    "sato schmidt schneider scott sharma silva smith souza suzuki takahashi tanaka taylor thomas "
    "thompson walker watanabe white williams wilson wright yamada yamamoto yoshida young".split()
)
# Short forms that do not simply start the full name.
NICKNAMES = {
    **{"andy": "andrew", "dave": "david", "jim": "james", "jimmy": "james", "joe": "joseph"},
    **{"mike": "michael", "nick": "nicholas", "steve": "stephen", "steven": "stephen"},
    **{"tom": "thomas", "kate": "katherine", "katie": "katherine", "kathy": "katherine"},
    **{"rick": "richard", "charlie": "charles", "jake": "jacob", "jenny": "jennifer"},
    **{"nate": "nathan", "pam": "pamela", "sue": "susan", "jon": "jonathan"},
}
# German and Nordic vowels, written out. One near the end stays: Xue is not Xu.
_WRITTEN_OUT = re.compile(r"(?<=[aou])(?<!qu)e(?=[^aeiou].)")


class PersonName(NamedTuple):
    """In lower case, without accents. An initial is a given name of one letter."""

    surname: tuple[str, ...]
    given: tuple[str, ...]

    @property
    def key(self) -> str:
        return " ".join(("".join(self.surname), *self.given))

    @property
    def block(self) -> str:
        """Names that can be one person's share this. Sources differ on where a surname starts."""
        return f"{''.join(self.surname)[-4:]} {self.given[0][0] if self.given else ''}"

    @property
    def is_full(self) -> bool:
        return len("".join(self.given)) > len(self.given)

    @property
    def is_distinctive(self) -> bool:
        """Whether two papers of one field that bear this name are probably by one person."""
        surname = "".join(self.surname)
        if surname in VERY_COMMON_SURNAMES:
            return self.is_full and len(self.given) > 1 and len(self.given[-1]) == 1
        return self.is_full or len(self.given) > 1 or surname not in COMMON_SURNAMES


def person_name(text: str) -> PersonName:
    name = split_name(text)
    surname, given = _words(name.surname.replace("'", "").replace("’", "")), _words(name.given)
    # "Berg, Jan van der" is "van der Berg, Jan".
    while len(given) > 1 and given[-1] in PARTICLES and surname[-1:] and len(surname[-1]) > 3:
        surname.insert(0, given.pop())
    return PersonName(tuple(surname), tuple(given))


@lru_cache(maxsize=2**14)
def can_be_one(a: PersonName, b: PersonName) -> bool:
    """The surnames agree, and the given names do not contradict each other."""
    if "".join(a.surname) != "".join(b.surname):
        a, b = sorted((a, b), key=lambda name: len(name.surname))
        extra = len(b.surname) - len(a.surname)
        if not extra or b.surname[extra:] != a.surname:
            return False
        # "Luque-Larena, Juan Jose" is also filed as "Jose Luque-Larena, Juan".
        moved = tuple(word for word in b.surname[:extra] if word not in PARTICLES)
        if moved and not _given_names_agree(a.given[len(b.given) :], moved):
            return False
    strict = "".join(a.surname) in VERY_COMMON_SURNAMES
    return _given_names_agree(a.given, b.given, strict=strict)


def differ_by_a_slip(a: PersonName, b: PersonName) -> bool:
    """A letter or two, as in "Mathew" for "Matthew". Short Asian names differ by no more."""
    if not (a.is_full and b.is_full) or "".join(a.surname) in VERY_COMMON_SURNAMES:
        return False
    return Levenshtein.distance(a.key, b.key, score_cutoff=2) <= 2


def _given_names_agree(a: tuple[str, ...], b: tuple[str, ...], *, strict: bool = False) -> bool:
    """The first names agree, and the shorter list's other names are in the longer, in order.

    Chinese and Korean given names are `strict`: Xiao, Xiao-Ming and Xiaoli are three people.
    """
    if not a or not b or "".join(a) == "".join(b):
        return "".join(a) == "".join(b)
    a, b = sorted((a, b), key=len)
    if strict and len(a[0]) > 1 and len(b[0]) > 1:
        return a[0] == b[0] and all(len(name) == 1 for name in (*a[1:], *b[1:])) and _follow(a, b)
    return _same_name(a[0], b[0]) and _follow(a, b)


def _follow(shorter: tuple[str, ...], longer: tuple[str, ...]) -> bool:
    later = iter(longer[1:])
    return all(any(_same_name(name, other) for other in later) for name in shorter[1:])


def _same_name(a: str, b: str) -> bool:
    """One is the other's initial or short form. Daniel and Daniela differ too little for that."""
    if a == b or NICKNAMES.get(a, a) == NICKNAMES.get(b, b):
        return True
    a, b = sorted((a, b), key=len)
    return b.startswith(a) and (len(a) == 1 or (len(a) <= 5 and len(b) - len(a) > 1))


def _words(text: str) -> list[str]:
    return [_WRITTEN_OUT.sub("", word) if "e" in word else word for word in words_of(text)]
