"""The options that choose papers. `core.filters` says what each means."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

OPTIONS = {
    "topic": (int, "N", "Only this topic."),
    "years": (str, "SPAN", "Only these years: 2009-2014, 2009- or 2009."),
    "type": (str, "TYPE", "Only this type, such as review."),
    "venue": (str, "TEXT", "Only the venue of this name, else those that contain it."),
    "country": (str, "CODE", "Only with an author there, such as FR."),
}


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer a command's `**filters` as an option for each filter."""
    *own, _ = signature(command).parameters.values()
    options = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_option(name, *details))
        for name, details in OPTIONS.items()
    ]
    vars(command)["__signature__"] = signature(command).replace(parameters=[*own, *options])
    return command


def _option(name: str, kind: Any, metavar: str, help_text: str) -> Any:
    return Annotated[kind | None, typer.Option(f"--{name}", metavar=metavar, help=help_text)]
