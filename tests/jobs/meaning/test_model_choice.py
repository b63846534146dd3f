"""Which sentence model a run gets, and what happens when it cannot be had."""

import os
import shutil
import subprocess
import sys

import pytest
from small_field import write_field

from citeloom.core.errors import CiteloomError
from citeloom.graph.papers.text_vectors import count_vectors
from citeloom.jobs.meaning.search import search_by_meaning
from citeloom.jobs.meaning.vectors import load_encoder
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.loaders.sentences import model_files as files
from citeloom.loaders.sentences.model_files import DEFAULT_DIGEST, DEFAULT_MODEL, find_model


@pytest.fixture
def lose_the_model(monkeypatch, tmp_path):
    """Leaves Hugging Face's client with an empty cache and no network."""

    def lose():
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "no-models"))
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        load_encoder.cache_clear()

    return lose


@pytest.fixture
def folder(model_files, tmp_path):
    """A model of the user's own. One more byte tells it from the default."""
    (folder := tmp_path / "model").mkdir()
    shutil.copy(model_files.network, folder / "model.onnx")
    (folder / "tokenizer.json").write_bytes(model_files.tokenizer.read_bytes() + b"\n")
    return folder


def test_a_run_records_its_model_and_later_runs_keep_it(field, encoded):
    first = cluster(field, clusters=3).run
    assert (first["model"], first["model_digest"]) == (DEFAULT_MODEL, DEFAULT_DIGEST)
    second = cluster(field).run
    assert second["model"] == DEFAULT_MODEL and second["warm"]
    without = cluster(field, model="none").run
    assert "model" not in without and not without["warm"]
    assert "model" not in cluster(field, fresh=True).run


def test_a_run_without_a_model_carries_on_without_one(clustered, encoded, cli):
    result = cli("cluster")
    assert "--fresh starts over with one" in result.stderr and not encoded
    with pytest.raises(CiteloomError, match="has no sentence model"):
        search_by_meaning(clustered, "insects")
    assert cluster(clustered, fresh=True).run["model"] == DEFAULT_MODEL


def test_a_first_run_goes_on_without_a_model_that_cannot_be_had(
    field, encoded, cli, lose_the_model
):
    lose_the_model()
    result = cli("cluster")
    [line] = [line for line in result.stderr.splitlines() if "could not be downloaded" in line]
    assert result.exit_code == 0 and line.endswith("This run uses words and links alone.")
    assert count_vectors(field) == 0
    asked_for = cli("cluster", "--model", DEFAULT_MODEL)
    assert asked_for.exit_code == 1 and "could not be downloaded" in asked_for.stderr


def test_stored_vectors_outlast_the_model(field, encoded, lose_the_model, tmp_path, caplog):
    before = cluster(field, clusters=3).clusters
    lose_the_model()
    after = cluster(field, fresh=True)
    assert after.run["model"] == DEFAULT_MODEL
    assert [(c["name"], c["size"]) for c in after.clusters] == [
        (c["name"], c["size"]) for c in before
    ]
    load(field, write_field(tmp_path / "new", ["bees"], range(40, 43)))
    assert assign(field).assigned == 3 and "by their words and links alone" in caplog.text


def test_another_model_has_vectors_of_its_own(field, encoded, folder, caplog):
    cluster(field, clusters=3)
    stored = count_vectors(field)
    run = cluster(field, model=str(folder)).run
    assert run["model"] == str(folder) and run["model_digest"] != DEFAULT_DIGEST
    assert not run["warm"] and count_vectors(field) == 2 * stored

    (folder / "tokenizer.json").write_bytes((folder / "tokenizer.json").read_bytes() + b"\n")
    load_encoder.cache_clear()
    with pytest.raises(CiteloomError, match="not available"):
        search_by_meaning(field, "insects")
    assert "has changed since the run was made" in caplog.text


def test_a_bad_model_is_refused(field, folder, cli, tmp_path):
    (folder / "model.onnx").write_text("not a network")
    for model, message in {folder: "cannot be run", tmp_path: "holds no sentence model"}.items():
        result = cli("cluster", "--model", model)
        assert result.exit_code == 1 and message in result.stderr
    assert "--model is empty" in cli("cluster", "--model", " ").stderr


def test_the_default_models_sum_is_checked(model_files, monkeypatch):
    monkeypatch.setattr(files, "DEFAULT_DIGEST", "0" * 64)
    with pytest.raises(CiteloomError, match="wrong checksum"):
        find_model(DEFAULT_MODEL)


def test_a_cached_model_uses_no_network_and_reports_to_nobody(model_files):
    code = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(3))
from citeloom.loaders.sentences.encoder import Encoder
from citeloom.loaders.sentences.model_files import DEFAULT_MODEL, find_model
assert "onnxruntime" not in sys.modules
Encoder(find_model(DEFAULT_MODEL))
from huggingface_hub.constants import HF_HUB_DISABLE_TELEMETRY
assert HF_HUB_DISABLE_TELEMETRY and os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""
    plain = {k: v for k, v in os.environ.items() if "TELEMETRY" not in k and k != "DO_NOT_TRACK"}
    subprocess.run([sys.executable, "-c", code], env=plain, check=True)
