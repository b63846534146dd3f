"""Finds a sentence model's two files: in a folder, in Hugging Face's cache, or on its hub."""

import hashlib
import logging
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...core.errors import CiteloomError
from ...core.progress import stage

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_DIGEST = "6ea94d8f890e7e0ec326cd8e75eacdcbed9611a0c3d7cbff4e5eac08969213a8"
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
"""Where a model may keep its network. The first that exists is used."""
TOKENIZER = "tokenizer.json"


class ModelUnavailableError(CiteloomError):
    """A model cannot be found, downloaded or run. The message is one sentence."""


@dataclass(frozen=True)
class ModelFiles:
    name: str
    """A name on Hugging Face, or a folder's full path."""
    network: Path
    tokenizer: Path

    @cached_property
    def digest(self) -> str:
        """The SHA-256 sum of the network followed by the tokenizer. It identifies the model."""
        return hashlib.sha256(self.network.read_bytes() + self.tokenizer.read_bytes()).hexdigest()


def find_model(name: str) -> ModelFiles:
    """The model in this folder or with this name. It is downloaded only if it is not cached."""
    folder = Path(name).expanduser()
    if name != DEFAULT_MODEL and (folder.is_dir() or folder.is_absolute()):
        return _in_folder(folder.resolve())
    with suppress(ModelUnavailableError):
        return _from_hub(name, download=False)
    with stage(f"Downloading the sentence model {name}"):
        return _from_hub(name, download=True)


def _in_folder(folder: Path) -> ModelFiles:
    networks = [folder / network for network in NETWORKS if (folder / network).is_file()]
    if not networks or not (folder / TOKENIZER).is_file():
        raise ModelUnavailableError(
            f"The folder {folder} holds no sentence model, which needs {TOKENIZER} and one of "
            f"{', '.join(NETWORKS)}."
        )
    return ModelFiles(str(folder), networks[0], folder / TOKENIZER)


def _from_hub(name: str, *, download: bool) -> ModelFiles:
    # Unless this is set before the import, the client tells the hub which other tools are in use.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import errors, hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It logs every retry.
    default = name == DEFAULT_MODEL

    def fetch(file: str) -> Path:
        return Path(
            hf_hub_download(
                name,
                file,
                revision=DEFAULT_REVISION if default else None,
                local_files_only=not download,
            )
        )

    def fetch_network() -> Path:
        for network in NETWORKS:
            with suppress(errors.EntryNotFoundError):
                return fetch(network)
        raise ModelUnavailableError(f"The model {name} has no ONNX file, such as {NETWORKS[2]}.")

    try:
        with disable_progress_bars():
            tokenizer = fetch(TOKENIZER)
            files = ModelFiles(name, fetch_network(), tokenizer)
    except ModelUnavailableError:
        raise
    except Exception as error:  # The client raises its own errors, and its HTTP library's.
        raise ModelUnavailableError(
            f"The sentence model {name} is no folder here, and could not be downloaded from "
            f"Hugging Face ({type(error).__name__})."
        ) from error
    if default and files.digest != DEFAULT_DIGEST:
        raise ModelUnavailableError(
            f"The sentence model {name} has the wrong checksum: delete "
            f"{files.tokenizer.parents[2]} to download it again."
        )
    return files
