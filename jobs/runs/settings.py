"""The choices that define a run, and the names of its scores."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, Self

from ...core.advice import option
from ...core.errors import CiteloomError
from .methods import METHODS
from .methods import THESIS_METHODS as THESIS_METHODS

LINKAGES = ("average", "ward", "centroid")
SCORES = {
    "f_score": "F-score",
    "hierarchy_f_score": "Hierarchy F-score",
    "accuracy": "Accuracy",
    "nmi": "NMI",
    "ari": "ARI",
}


@dataclass(frozen=True)
class RunSettings:
    method: str = "auto"
    clusters: int | None = None
    seed: int = 0
    content_weight: float = 0.5
    linkage: str = "average"
    stop_words: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        whole = isinstance(self.clusters, int)
        limits = {
            "method": (self.method in METHODS, f"choose from {', '.join(METHODS)}"),
            "linkage": (self.linkage in LINKAGES, f"choose from {', '.join(LINKAGES)}"),
            "clusters": (
                self.clusters is None or (whole and self.clusters >= 1),
                "give 1 or more, or auto",
            ),
            "seed": (0 <= self.seed < 2**31, f"give 0 to {2**31 - 1}"),
            "content_weight": (0 <= self.content_weight <= 1, "give 0 to 1"),
        }
        for name, (holds, remedy) in limits.items():
            if not holds:
                raise CiteloomError(f"{option(name)} is {getattr(self, name)!r}; {remedy}.")
        for name in ("clusters", "content_weight", "linkage"):
            given = getattr(self, name) != getattr(RunSettings, name)
            if given and name not in METHODS[self.method].options:
                other = [key for key, method in METHODS.items() if name in method.options][-1]
                raise CiteloomError(
                    f"{option(name)} does not apply to {self.method}; "
                    f"leave it out, or use, say, {option('method', other)}."
                )

    def changed(
        self,
        method: str,
        clusters: int | Literal["auto"] | None,
        stop_words: Sequence[str] | str | None,
        **others: Any,
    ) -> Self:
        """With the same method, an option that is None keeps its value."""
        given = {name: value for name, value in others.items() if value is not None}
        if clusters is not None:
            given["clusters"] = None if clusters == "auto" else clusters
        if stop_words is not None:
            text = stop_words if isinstance(stop_words, str) else " ".join(stop_words)
            given["stop_words"] = tuple(sorted(set(text.replace(",", " ").lower().split())))
        return replace(self, **given) if method == self.method else type(self)(method, **given)

    def describe(self) -> str:
        """The settings that apply to the method, such as "method auto, clusters 8, seed 0"."""
        shown = {"method": self.method}
        shown |= {name: getattr(self, name) for name in (*METHODS[self.method].options, "seed")}
        if self.stop_words:
            shown["stop_words"] = " ".join(self.stop_words)
        return ", ".join(
            f"{name.replace('_', ' ')} {'auto' if value is None else value}"
            for name, value in shown.items()
        )

    def granularity(self) -> Self:
        """The settings without the stop words, which change the clusters too little to matter."""
        return replace(self, stop_words=())

    def to_json(self) -> str:
        """Equal settings give equal text."""
        return json.dumps(asdict(self), sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> Self:
        values = json.loads(text)
        return cls(**(values | {"stop_words": tuple(values["stop_words"])}))
