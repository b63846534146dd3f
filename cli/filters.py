"""The options that choose papers. `core.filters` says what each means."""

from typing import Annotated

import typer

TopicFilter = Annotated[int | None, typer.Option("--topic", metavar="N", help="Only this topic.")]
YearsFilter = Annotated[
    str | None,
    typer.Option("--years", metavar="SPAN", help="Only these years: 2009-2014, 2009- or 2009."),
]
TypeFilter = Annotated[
    str | None, typer.Option("--type", metavar="TYPE", help="Only this type, such as review.")
]
VenueFilter = Annotated[
    str | None,
    typer.Option(
        "--venue", metavar="TEXT", help="Only the venue of this name, else those that contain it."
    ),
]
CountryFilter = Annotated[
    str | None,
    typer.Option("--country", metavar="CODE", help="Only with an author there, such as FR."),
]
