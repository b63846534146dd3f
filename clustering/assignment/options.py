"""The choices that a user has when assigning. Light enough for the command line to import."""

from dataclasses import dataclass
from typing import Literal, get_args

from ...core.advice import option
from ...core.errors import CiteloomError

Method = Literal["auto", "cs2cs"]
Search = Literal["exponential", "linear", "brute"]
UpdateLength = Literal["fixed", "found"]


@dataclass(frozen=True)
class Options:
    method: Method = "auto"
    top: int = 1
    """How many clusters a paper joins."""
    search: Search = "exponential"
    min_length: int = 40
    """Tong's ratio favours very short vectors, which place papers badly."""
    max_length: int = 150
    update_length: UpdateLength = "fixed"
    """The vector that joins the cluster's: as long as the old papers', or as the search found."""

    def __post_init__(self) -> None:
        for name, kind in {
            "method": Method,
            "search": Search,
            "update_length": UpdateLength,
        }.items():
            if (value := getattr(self, name)) not in get_args(kind):
                raise CiteloomError(
                    f"{option(name)} is {value!r}; choose from {', '.join(get_args(kind))}."
                )
        for name in ("top", "min_length"):
            if (value := getattr(self, name)) < 1:
                raise CiteloomError(f"{option(name)} is {value}; give 1 or more.")
        if self.max_length < self.min_length:
            raise CiteloomError(
                f"{option('max_length')} is {self.max_length}, below {option('min_length')} "
                f"({self.min_length}); raise the one or lower the other."
            )
        for name in ("search", "min_length", "max_length", "update_length"):
            if self.method != "cs2cs" and getattr(self, name) != getattr(Options, name):
                raise CiteloomError(
                    f"{option(name)} does not apply to {self.method}; "
                    f"add {option('method', 'cs2cs')}."
                )
