"""The same made-up papers, written as each database exports them, and ways to read them back."""

import csv
import io
import json
import zipfile
from dataclasses import dataclass

from msgspec import msgpack

from citeloom.loaders.reading import Input, read_inputs
from citeloom.loaders.records import Record
from citeloom.loaders.storage.pages import unpack_records


@dataclass(frozen=True)
class Work:
    number: int
    title: str
    author: str = "Testauthor"
    year: int = 2001
    volume: str = "7"
    page: str = "101"
    doi: str = ""
    venue: str = "Journal of Made-up Results"
    abstract: str = "Bees dance, and 50% of them point north."
    cites: tuple = ()


OUTSIDE = Work(
    9, "A field guide to imaginary pollinators", "Outsider", 1990, "3", "33", "10.5555/9"
)
FIRST = Work(1, "Waggle dances, wax and the weather in a hive", "Ångwriter", doi="10.5555/1")
SECOND = Work(
    2, "Pollen foraging far from the hive", "Secondauthor", 2003, "9", "55", "10.5555/2",
    cites=(FIRST, OUTSIDE),
)  # fmt: skip
NOTICE = " © 2003 Made-up Press. All rights reserved."


def table(header, rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows([header, *rows])
    return out.getvalue()


def wos_reference(w):
    return f"{w.author} A, {w.year}, J MADE UP, V{w.volume}, P{w.page}" + (
        w.doi and f", DOI {w.doi}"
    )


_YEAR_LAST = ", {w.title}, J. Made Up, {w.volume}, 2, pp. {w.page}-999, ({w.year})"
SCOPUS_STYLES = {
    "A": "{w.author}, A., Helper, B.C., {w.title} ({w.year}) J. Up, {w.volume} (2), p. {w.page}",
    "B": "{w.author} A., Helper B.-C." + _YEAR_LAST,
    "C": "{w.author}, Alpha B." + _YEAR_LAST,
    "D": "{w.author} A.; Helper BC; Third D." + _YEAR_LAST,
}


def scopus_references(work, style="A", joint="; "):
    return joint.join(SCOPUS_STYLES[style].format(w=cited) for cited in work.cites)


def _wos_fields(w):
    return {
        **{"PT": "J", "AU": f"{w.author}, A", "TI": w.title, "SO": w.venue.upper()},
        **{"AB": w.abstract + " (C) 2003 Made-up Press.", "CR": list(map(wos_reference, w.cites))},
        **{"PY": w.year, "VL": w.volume, "BP": w.page, "DI": w.doi, "UT": f"WOS:{w.number:015}"},
    }


def wos(works):
    lines = ["FN Clarivate Analytics Web of Science", "VR 1.0"]
    for work in works:
        for tag, value in _wos_fields(work).items():
            lines += [f"{tag} " + ("\n   ".join(value) if tag == "CR" else str(value))] * bool(
                value
            )
        lines += ["ER", ""]
    return "\n".join([*lines, "EF"])


def wos_tab(works):
    rows = [_wos_fields(w) | {"CR": "; ".join(map(wos_reference, w.cites))} for w in works]
    return (
        "\t".join(rows[0]) + "\n" + "".join("\t".join(map(str, r.values())) + "\t\n" for r in rows)
    )


def scopus(works, style="B"):
    header = "Authors,Title,Year,Source title,Volume,Page start,DOI,Abstract,References,EID"
    rows = [
        (f"{w.author} A.", w.title, w.year, w.venue, w.volume, w.page, w.doi, w.abstract + NOTICE,
         scopus_references(w, style), f"2-s2.0-{w.number}")
        for w in works
    ]  # fmt: skip
    return table(header.split(","), rows)


def ris(works):
    return "".join(
        f"{n}.\nTY  - JOUR\nTI  - {w.title}\nAU  - {w.author}, A.\nPY  - {w.year}///\n"
        f"T2  - {w.venue}\nVL  - {w.volume}\nSP  - {w.page}\nDO  - https://doi.org/{w.doi}\n"
        f"AB  - {w.abstract}\nN1  - A note\nERRATA are not the end\n"
        + ("N1  - References: " + scopus_references(w, "A", "; \n") + "\n") * bool(w.cites)
        + "ER  - \n\n"
        for n, w in enumerate(works, 1)
    )


def bibtex(works):
    def entry(w):
        cited = ".\n   ".join(map(wos_reference, w.cites))
        author = w.author.replace("Å", r"{\AA}")
        return (
            f"@article{{same key,\n Author = {{{author}, A.}},\n Title = {{{{{w.title}}}}},\n"
            f' Year = {w.year},\n Journal = "{w.venue}",\n Volume = {{{w.volume}}},\n'
            f" Pages = {{{w.page}--999}},\n Early Access Date = {{1999}},\n DOI = {{{w.doi}}},\n"
            f" Abstract = {{{w.abstract}}},\n Cited-References = {{{cited}}},\n}}\n"
        )

    return "An export\n\n" + "\n".join(map(entry, works))


def medline(works):
    return "\n".join(
        f"PMID- {w.number}\nVI  - {w.volume}\nDP  - {w.year} Nov 15\n"
        f"TI  - {w.title.replace(' ', chr(10) + ' ' * 6, 1)}\nPG  - {w.page}-9\n"
        f"LID - S1 [pii]\nLID - {w.doi} [doi]\nAB  - {w.abstract}\nFAU - {w.author}, Alpha\n"
        for w in works
    )


def pubmed(works):
    def article(w):
        cited = "".join(
            f"<Reference><Citation>{c.author} A. {c.title}. J Made Up. {c.year};{c.volume}(2):"
            f"{c.page}-9.</Citation></Reference>"
            for c in w.cites
        )
        return f"""<PubmedArticle><MedlineCitation><PMID>{w.number}</PMID><Article><Journal>
        <JournalIssue><Volume>{w.volume}</Volume><PubDate><MedlineDate>{w.year} Jan</MedlineDate>
        </PubDate></JournalIssue></Journal><ArticleTitle>{w.title.replace("hive", "<i>hive</i>")}
        </ArticleTitle><Pagination><MedlinePgn>{w.page}-9</MedlinePgn></Pagination>
        <ELocationID EIdType="doi">{w.doi}</ELocationID><Abstract><AbstractText Label="AIM">
        {w.abstract.replace(", ", ",</AbstractText><AbstractText>")}</AbstractText></Abstract>
        <AuthorList><Author><LastName>{w.author}</LastName></Author></AuthorList></Article>
        </MedlineCitation><PubmedData><ReferenceList>{cited}</ReferenceList></PubmedData>
        </PubmedArticle>"""

    return f"<PubmedArticleSet>{''.join(map(article, works))}</PubmedArticleSet>"


def jats(works, body=""):
    def article(w):
        cited = "".join(
            f"""<ref id="r{n}"><element-citation><name><surname>{c.author}</surname></name>
            <year>{c.year}</year><article-title>{c.title}</article-title><source>J</source>
            </element-citation></ref>"""
            for n, c in enumerate(w.cites, 1)
        )
        return f"""<article><front><article-meta><article-id pub-id-type="doi">{w.doi}</article-id>
        <title-group><article-title>{w.title}</article-title></title-group><contrib-group><contrib>
        <name><surname>{w.author}</surname></name></contrib></contrib-group>
        <pub-date><year>{w.year}</year></pub-date><volume>{w.volume}</volume><fpage>{w.page}</fpage>
        <abstract abstract-type="teaser"><p>Bees!</p></abstract><abstract><title>Abstract</title>
        <p>{w.abstract}</p></abstract></article-meta></front><body>{body}</body>
        <back><ref-list>{cited}</ref-list></back></article>"""

    return f'<?xml version="1.0"?><pmc-articleset>{"".join(map(article, works))}</pmc-articleset>'


def openalex_work(w):
    positions = {}
    for position, word in enumerate(w.abstract.split()):
        positions.setdefault(word, []).append(position)
    return {
        "id": f"https://openalex.org/W{w.number}",
        "doi": w.doi and f"https://doi.org/{w.doi}",
        "title": w.title,
        "publication_year": w.year,
        "authorships": [{"author": {"display_name": f"Alpha {w.author}"}}],
        "primary_location": None,
        "biblio": {"volume": w.volume, "first_page": w.page},
        "abstract_inverted_index": dict(sorted(positions.items())),
        "referenced_works": [f"https://openalex.org/W{c.number}" for c in w.cites],
    }


def csl(works):
    items = [
        {"id": "key", "type": "article", "title": w.title, "DOI": w.doi, "abstract": w.abstract}
        | {"author": [{"family": w.author}], "issued": {"date-parts": [[w.year, 3]]}}
        for w in works
    ]
    return json.dumps(items, indent=1)


def _vendor_table(header, identify, cite):
    def write(works):
        rows = [
            (identify(w), w.title, w.year, f"{w.author}, A.", w.doi, w.abstract,
             ";".join(map(cite or identify, w.cites)))
            for w in works
        ]  # fmt: skip
        return '"About the data: a title row",,\n' + table(header.split(","), rows)

    return write


FORMATS = {
    "Web of Science": wos,
    "Web of Science tab": wos_tab,
    "Web of Science BibTeX": bibtex,
    **{f"Scopus CSV {s}": lambda works, s=s: scopus(works, s) for s in SCOPUS_STYLES},
    "RIS": ris,
    "MEDLINE": medline,
    "PubMed XML": pubmed,
    "JATS": jats,
    "OpenAlex JSON": lambda works: json.dumps({"results": list(map(openalex_work, works))}),
    "OpenAlex JSON Lines": lambda works: "\n".join(json.dumps(openalex_work(w)) for w in works),
    "CSL-JSON": csl,
    "OpenAlex CSV": _vendor_table(
        "Work ID,Title,Year,Author,DOI,Abstract,referenced_works",
        lambda w: f"https://openalex.org/W{w.number}",
        None,
    ),
    "Lens CSV": _vendor_table(
        "Lens ID,Title,Publication Year,Author/s,DOI,Abstract,References",
        lambda w: f"000-000-000-000-{w.number:03}",
        None,
    ),
    "Dimensions CSV": _vendor_table(
        "Publication ID,Title,PubYear,Authors,DOI,Abstract,Cited references",
        lambda w: f"pub.{w.number}",
        lambda w: f"[{w.author}, A.]|[ur.1]|[J]|[{w.year}]|[]|[]|[]|[]|[pub.{w.number}]|[4]",
    ),
}


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(path, **columns):
    """The reading of a file, and its records."""
    (reading,) = read_inputs([Input(path, columns=columns)])
    raw = [record for page in reading.pages for record in unpack_records(page.records)]
    return reading, [msgpack.decode(record, type=Record) for record in raw]
