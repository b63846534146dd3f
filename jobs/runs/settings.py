"""The choices that define a run, and the names of its scores."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from ...core.errors import CiteloomError

THESIS_METHODS = ("content", "contextual", "combined")
METHODS = ("auto", *THESIS_METHODS, "labels")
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
        checks = [
            (
                self.method in METHODS,
                f"--method is {self.method!r}; choose from {', '.join(METHODS)}",
            ),
            (
                self.linkage in LINKAGES,
                f"--linkage is {self.linkage!r}; choose from {', '.join(LINKAGES)}",
            ),
            (
                self.clusters is None or self.clusters >= 1,
                f"--clusters is {self.clusters}; give 1 or more",
            ),
            (0 <= self.seed < 2**31, f"--seed is {self.seed}; give 0 to {2**31 - 1}"),
            (
                0 <= self.content_weight <= 1,
                f"--content-weight is {self.content_weight}; give 0 to 1",
            ),
            (
                self.content_weight == 0.5 or self.method == "combined",
                f"--content-weight does not apply to {self.method}; add --method combined",
            ),
            (
                self.linkage == "average" or self.method in THESIS_METHODS,
                f"--linkage does not apply to {self.method}; add, say, --method combined",
            ),
            (
                self.clusters is None or self.method != "labels",
                "--method labels makes one cluster for each label; leave out --clusters",
            ),
        ]
        for holds, message in checks:
            if not holds:
                raise CiteloomError(f"{message}.")

    def to_json(self) -> str:
        """Equal settings give equal text."""
        return json.dumps(asdict(self), sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> Self:
        values = json.loads(text)
        return cls(**(values | {"stop_words": tuple(values["stop_words"])}))
