"""A made-up Web of Science export with all that `stats` counts, and the facts to check it by."""

import random
from dataclasses import dataclass

SUBJECTS = {
    "stars": "quasar, dark matter, galaxy, stellar wind, telescope, black hole, comet, supernova",
    "bees": "honey, pollen, hive temperature, pheromone, waggle dance, nectar, swarm, wax comb",
    "bread": "sourdough, wheat flour, oven steam, gluten, yeast, crust, dough hydration, rye",
}
COUNTRIES = {"France": "FR", "Kenya": "KE", "Japan": "JP", "Chile": "CL"}
MARKUP = "</script><img src=x onerror=document.title=1> {{ 7*7 }} & $x_1$"
YEARS = [year for year in range(2010, 2015) for _ in range(8)] + [2015]


@dataclass
class Made:
    id: str
    doi: str
    year: int
    title: str
    venue: str
    type: str
    times_cited: int
    authors: list[str]
    countries: list[str]
    """One for each author. The first author is the corresponding one."""
    keywords: list[str]
    cites: list[str]
    """DOIs."""
    books: list[str]


def made_papers():
    """Each subject has 41 papers. "drone imaging" is a keyword from 2014 on."""
    papers = []
    for subject in SUBJECTS:
        phrases = SUBJECTS[subject].split(", ")
        people = [f"{subject.title()}{end}, Ann" for end in "ton son berg ley ford wick".split()]
        books = [f"{subject.title()}man A, {1990 + n}, BOOK {'ABCDE'[n]}" for n in range(5)]
        for number, year in enumerate(YEARS):
            rng = random.Random(f"{subject}-{number}")
            authors = rng.sample(people, rng.randint(1, 3))
            papers.append(
                Made(
                    id=f"WOS:{len(papers):015}",
                    doi=f"10.1000/{subject}.{number}",
                    year=year,
                    title="On {} and {} {}".format(*rng.sample(phrases, 2), number),
                    venue=f"{rng.choice(['Annals', 'Letters'])} of {subject}",
                    type="Review" if number % 10 == 5 else "Article",
                    times_cited=rng.randrange(5 * (2016 - year)),
                    authors=authors,
                    countries=rng.choices(list(COUNTRIES), k=len(authors)),
                    keywords=rng.sample(phrases, 3) + ["drone imaging"] * (year >= 2014),
                    cites=[
                        f"10.1000/{subject}.{n}" for n in rng.sample(range(number), min(number, 3))
                    ],
                    books=rng.sample(books, 2),
                )
            )
    return papers


def write_export(path, papers):
    records = ["FN Made up\nVR 1.0"]
    for paper in papers:
        places = [f"Univ {country[:3]}, City, {country}." for country in paper.countries]
        fields = {
            "PT": ["J"],
            "AU": paper.authors,
            "TI": [paper.title],
            "SO": [paper.venue],
            "DT": [paper.type],
            "DE": ["; ".join(paper.keywords)],
            "ID": [paper.keywords[0].upper()],
            "AB": [f"We study {', '.join(paper.keywords)}."],
            "C1": [f"[{name}] {place}" for name, place in zip(paper.authors, places, strict=True)],
            "RP": [f"{paper.authors[0]} (corresponding author), {places[0]}"],
            "CR": [*paper.books, *(f"Someone A, 2010, J, DOI {doi}" for doi in paper.cites)],
            "TC": [str(paper.times_cited)],
            "PY": [str(paper.year)],
            "DI": [paper.doi],
            "UT": [paper.id],
        }
        records += [f"{tag} " + "\n   ".join(lines) for tag, lines in fields.items()] + ["ER\n"]
    path.write_text("\n".join([*records, "EF\n"]), encoding="utf-8")
    return path


def load_surveyed(graph, folder, papers=None):
    """Loads the export and finds its three topics."""
    from citeloom.jobs.papers.load import load
    from citeloom.jobs.runs.cluster import cluster

    papers = papers or made_papers()
    load(graph, [write_export(folder / "savedrecs.txt", papers)])
    cluster(graph, clusters=3)
    return papers
