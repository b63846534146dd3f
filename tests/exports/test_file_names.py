from pathlib import Path

import pytest

from citeloom.core.errors import CiteloomError
from citeloom.exports.file_names import content_of
from citeloom.jobs.contents import CONTENTS

MEANINGS = """
    out.csv memberships  papers.xlsx memberships  workflow.csv memberships  Topics.CSV clusters
    mytopics.csv clusters  authors.csv authors  authors-by-topics.csv authors
    topic_years.csv topic_years  mainPath.xlsx main_path  most-cited.csv papers
    journals.csv venues  references.csv references  references.bib bibliography
    reading.ris bibliography  papers.ris bibliography  reading.csv reading
    vosviewer.json network  citations.csv network  cocitation.graphml cocitation
    Co-Citation_network.json cocitation  authors.graphml coauthors  co-authors.png coauthors
    keyword-map.png keywords  figure1.png map  clusters.png map  topics-timeline.pdf timeline
    growth.svg topics  prisma.png flow  notes.txt methods  savedrecs.txt wos  papers.txt wos
    for-anna.html report  Report.docx report
""".split()


@pytest.mark.parametrize(("name", "content"), list(zip(MEANINGS[::2], MEANINGS[1::2], strict=True)))
def test_a_name_says_what_its_file_holds(name, content):
    assert content_of(Path(name), None, CONTENTS) == content


@pytest.mark.parametrize(
    "name",
    "report.pdf summary.txt timeline.csv venues.graphml network.png authors-countries.csv".split(),
)
def test_a_name_is_refused_rather_than_given_something_else(name):
    with pytest.raises(CiteloomError, match="--what"):
        content_of(Path(name), None, CONTENTS)


def test_the_users_choice_overrules_the_name():
    assert content_of(Path("report-2.csv"), "authors", CONTENTS) == "authors"
