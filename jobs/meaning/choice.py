"""Which sentence model a new run gets."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...core.advice import option
from ...core.errors import CiteloomError
from ...core.progress import log
from ...graph.connection import Graph
from ...loaders.sentences.model_files import DEFAULT_MODEL, ModelUnavailableError, find_model
from .vectors import Meaning, load_encoder

AUTO, NONE = "auto", "none"


@dataclass(frozen=True)
class ModelChoice:
    meaning: Meaning
    option: str
    """What the user asked for: `auto`, `none`, a name or a folder. Later runs keep it."""
    changed: bool
    """Whether the current run has another model, so that its clusters are no place to start."""

    def properties(self) -> dict[str, Any]:
        """What the run records."""
        name, digest = self.meaning.name, self.meaning.digest or None
        return {"model": name, "model_digest": digest, "model_option": self.option}


def choose_model(
    graph: Graph, current: Mapping[str, Any] | None, asked: str | None, *, fresh: bool
) -> ModelChoice:
    """Unless a model or a fresh start is asked for, the current run's model stays, or its lack."""
    if asked is not None and not asked.strip():
        raise CiteloomError(f"{option('model')} is empty. Give a name, a folder, auto or none.")
    before = Meaning.of_run(graph, current)
    wanted = asked or (current or {}).get("model_option") or AUTO
    if current and not asked and not fresh:
        if not before.name and _automatic() != NONE:
            _hint(wanted)
        return ModelChoice(before, wanted, changed=False)
    meaning = _open_automatic(graph, before) if wanted == AUTO else _open(graph, wanted)
    kept = AUTO if wanted == AUTO else meaning.name or NONE
    return ModelChoice(meaning, kept, changed=meaning.digest != before.digest)


def _automatic() -> str:
    """What `auto` stands for."""
    named = os.environ.get("CITELOOM_MODEL") or AUTO
    return DEFAULT_MODEL if named == AUTO else named


def _open(graph: Graph, name: str) -> Meaning:
    if name.lower() == NONE:
        return Meaning(graph)
    files = find_model(name)
    load_encoder(files.name, files.digest)  # A model that cannot run must not be recorded.
    return Meaning(graph, files.name, files.digest)


def _open_automatic(graph: Graph, before: Meaning) -> Meaning:
    if before.name == _automatic() == DEFAULT_MODEL:
        return before  # Its files never change, and its stored vectors may be all that is needed.
    try:
        return _open(graph, _automatic())
    except ModelUnavailableError as error:
        log.warning("%s This run uses words and links alone.", error)
        return Meaning(graph)


def _hint(wanted: str) -> None:
    switch = f" with {option('model', AUTO)}" if wanted == NONE else ""
    log.info(
        "These topics were made without a sentence model, and carry on without one. "
        "%s%s starts over with one, which finds better topics where papers have few links.",
        option("fresh"),
        switch,
    )
