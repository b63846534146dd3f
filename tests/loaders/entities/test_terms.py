"""Spellings of keywords, venues, institutions and countries. No database."""

from collections import Counter

import pytest

from citeloom.loaders.entities.countries import country_name, country_of
from citeloom.loaders.entities.institutions import institution_of
from citeloom.loaders.entities.terms import INSTITUTION, KEYWORD, VENUE, Vocabulary
from citeloom.loaders.entities.thesaurus import Thesaurus
from citeloom.loaders.entities.topic_names import TopicNames


def grouped(kind, spellings, entries=None):
    vocabulary = Vocabulary(kind, Counter(spellings), Thesaurus(entries))
    return {node["name"]: sum(node["counts"]) for node in vocabulary.entities()}


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        (KEYWORD, "mark-recapture|Mark recapture|MARK–RECAPTURE|mark/recapture"),
        (KEYWORD, "case study|Case studies|case-study"),
        (KEYWORD, "meta-analysis|meta analyses|Metaanalysis"),
        (KEYWORD, "virus|viruses"),
        (KEYWORD, "niche|niches"),
        (KEYWORD, "wolf|wolves"),
        (KEYWORD, "R&D|R and D"),
        (KEYWORD, "hidden Markov model|Hidden Markov Models (HMMs)|HMM|HMM (hidden Markov model)"),
        (VENUE, "Ecology and Evolution|ECOLOGY & EVOLUTION|Ecol Evol|Ecol. Evol."),
        (VENUE, "Journal of Applied Physics|J Appl Phys|J. Appl. Physics"),
        (VENUE, "IEEE Transactions on Magnetics|IEEE T MAGN|IEEE Trans Magn"),
        (VENUE, "Value in Health|Value in health : the journal of a society|Value Health"),
        (VENUE, "The Lancet|LANCET"),
        (INSTITUTION, "Chinese Academy of Sciences|Chinese Acad Sci"),
        (INSTITUTION, "Université de Montpellier|Univ Montpellier|University of Montpellier"),
        (INSTITUTION, "North Carolina State University (NCSU)|N Carolina State Univ"),
    ],
)
def test_spellings_meet_under_the_commonest(kind, spellings):
    spellings = spellings.split("|")
    assert grouped(kind, [*spellings, spellings[0]]) == {spellings[0]: len(spellings) + 1}


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        (KEYWORD, "C|C++|C#"),
        (KEYWORD, "AIDS|aid"),
        (KEYWORD, "rat|rate"),
        (KEYWORD, "cat|computer adaptive testing (CAT)"),
        (KEYWORD, "SCR|spatial capture-recapture (SCR)|skin conductance response (SCR)"),
        (KEYWORD, "tiger|tiger (Panthera tigris)"),
        (KEYWORD, "磁记录|磁存储"),
        (VENUE, "Cell|Cells"),
        (VENUE, "Ecology|Journal of Ecology"),
        (VENUE, "Science Education|Science and Education"),
        (VENUE, "Physical Review A|Physical Review Applied|Physical Review B"),
        (VENUE, "J Neuro|Journal of Neurology|Journal of Neuroscience"),
        (INSTITUTION, "Univ Kent|University of Kentucky"),
        (INSTITUTION, "CNR|CNRS"),
        (INSTITUTION, "Univ Washington|Washington Univ"),
    ],
)
def test_different_things_stay_apart(kind, spellings):
    assert grouped(kind, spellings.split("|")) == dict.fromkeys(spellings.split("|"), 1)


def test_the_thesaurus_joins_renames_and_drops():
    spellings = ["Bees", "honey bee", "honey bees", "Apis", "Humans", "wax", "up", "down"]
    entries = {"apis": "honeybee", "honey-bee": "bees", "human": "", "wax": "Beeswax"}
    entries |= {"up": "down", "down": "up"}
    assert grouped(KEYWORD, spellings, entries) == {"Bees": 4, "Beeswax": 1, "down": 2}


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("Univ Calif Berkeley, Berkeley, CA 94720 USA", "US"),
        ("Univ Georgia, Athens, GA 30602", "US"),
        ("Emory University, Atlanta, Georgia", "US"),
        ("Ilia State Univ, Tbilisi, Georgia", "GE"),
        ("Princeton University, Princeton, New Jersey.", "US"),
        ("Wildlife Trust, Trinity, Jersey", "JE"),
        ("Inst Zool, Beijing 100101, Peoples R China", "CN"),
        ("Tsinghua University, Beijing, People's Republic of China", "CN"),
        ("Univ St Andrews, Fife, Scotland", "GB"),
        ("UNSW, Sydney, New South Wales", "AU"),
        ("Queens Univ, Belfast, North Ireland", "GB"),
        ("Museum, Port Moresby, Papua N Guinea", "PG"),
        ("Seoul National University, Seoul, Korea, Republic of", "KR"),
        ("Charles University, Prague, Czech Republic", "CZ"),
        ("Ege Univ, Izmir, Turkiye", "TR"),
        ("Hospital del Mar, Barcelona, España. Electronic address: a@b.example.", "ES"),
        ("National University of Singapore, Singapore, 117576", "SG"),
        ("Senior Member, IEEE", ""),
        ("Some Institute, Boston, MA", ""),
    ],
)
def test_the_country_of_an_address(address, code):
    assert country_of(address) == code


def test_countries_have_short_names():
    assert list(map(country_name, ("KR", "HK"))) == ["South Korea", "Hong Kong"]


@pytest.mark.parametrize(
    ("address", "institution"),
    [
        ("US Geol Survey, Colorado State Univ, Ft Collins, CO USA", "US Geol Survey"),
        ("CNRS, Univ Montpellier 2, UMR 5175, Montpellier, France", "CNRS"),
        ("Department of Physics, Lund University, Lund, Sweden", "Lund University"),
        ("Histology Lab, Hospital del Mar, Barcelona, Spain", "Hospital del Mar"),
        ("University of California, Davis, United States", "University of California Davis"),
        ("Loom, Inc., Tokyo, Japan", "Loom Inc"),
        ("Paris, France", ""),
    ],
)
def test_the_institution_in_an_address(address, institution):
    assert institution_of(address) == institution


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("capture-recapture models, bats", "mark-recapture models, bats"),
        ("humans, bats", "bats, caves"),
        ("Capture recapture, mark-recapture", "mark-recapture, caves"),
        ("human health, spatial models", "human health, spatial models"),
    ],
)
def test_the_thesaurus_rewords_a_topics_name(name, shown):
    names = TopicNames(Thesaurus({"capture recapture": "mark-recapture", "human": ""}))
    assert names.reword(name, ["Humans", "caves"]) == shown
