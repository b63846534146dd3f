"""A small made-up field, with ids such as `stars-7`, whose subject is also its label."""

import csv
import random

PHRASES = {
    "stars": "neutron star, dark matter, galaxy rotation, stellar wind, radio telescope, "
    "black hole, cosmic dust, supernova remnant",
    "bees": "honey bee, pollen foraging, hive temperature, queen pheromone, waggle dance, "
    "nectar flow, colony collapse, wax comb",
    "bread": "sourdough starter, wheat flour, oven steam, gluten network, yeast fermentation, "
    "crust colour, dough hydration, rye loaf",
    "ships": "hull drag, diesel engine, harbour crane, cargo container, rudder angle, "
    "ballast water, propeller blade, anchor chain",
}
COMMON = "measurement model sample survey effect comparison theory trial".split()


def write_field(folder, subjects=("stars", "bees", "bread"), numbers=range(40)):
    """Write papers.csv and citations.csv. A paper cites three earlier ones on its subject."""
    papers = [("id", "title", "abstract", "year", "authors", "label")]
    citations = [("citing", "cited")]
    for subject in subjects:
        phrases = PHRASES[subject].split(", ")
        for number in numbers:
            paper = f"{subject}-{number}"
            rng = random.Random(paper)
            title = "{} and {}: {} {}".format(*rng.sample(phrases, 2), rng.choice(COMMON), number)
            abstract = " ".join(
                f"A {rng.choice(COMMON)} of the {phrase}." for phrase in rng.choices(phrases, k=6)
            )
            authors = f"{subject.title()}author{number % 5}, A.; Coauthor{number % 7}, B."
            papers.append(
                (paper, title.capitalize(), abstract, 2000 + number // 4, authors, subject)
            )
            citations += [
                (paper, f"{subject}-{n}") for n in rng.sample(range(number), min(number, 3))
            ]
            if number % 10 == 9:
                citations.append((paper, "bees-0" if subject == "stars" else "stars-0"))
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in (("papers", papers), ("citations", citations)):
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return [folder / "papers.csv", folder / "citations.csv"]
