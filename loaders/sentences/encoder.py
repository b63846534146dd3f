"""Runs a sentence model under onnxruntime."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from .model_files import ModelFiles, ModelUnavailableError

TOKENS = 128  # About 100 words. The time grows with the length, and the gain hardly does.


class Encoder:
    """Turns texts into vectors. Several threads may share one."""

    def __init__(self, files: ModelFiles) -> None:
        # Unless this is set before the import, onnxruntime reports its use to its maker.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        try:
            import onnxruntime

            onnxruntime.disable_telemetry_events()  # In case the caller has imported it already.
            self._tokenizer = _open_tokenizer(files.tokenizer)
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1  # Threads share out the texts instead.
            options.log_severity_level = 4  # Failures are raised, so they need no log as well.
            self._session = onnxruntime.InferenceSession(
                files.network, options, providers=["CPUExecutionProvider"]
            )
            self._inputs = [wanted.name for wanted in self._session.get_inputs()]
            self.encode("a trial")
        except Exception as error:  # onnxruntime's errors have no base class of their own.
            reason = str(error).partition("\n")[0].rstrip(".")
            raise ModelUnavailableError(
                f"The sentence model {files.name} cannot be run ({reason})."
            ) from error

    def encode(self, text: str) -> np.ndarray:
        """The mean of the tokens' vectors, at length 1, as float16.

        Texts are never batched: a quantised model's output depends on the rest of its batch.
        """
        tokens = self._tokenizer.encode(text).ids
        # The last token marks the end, so a text that is cut keeps it.
        ids = np.array([[*tokens[:-1][: TOKENS - 1], *tokens[-1:]]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        output = self._session.run(None, {name: inputs[name] for name in self._inputs})[0]
        vector = np.atleast_2d(np.asarray(output)[0]).mean(axis=0)  # Some models give the mean.
        return (vector / np.linalg.norm(vector)).astype(np.float16)

    def count_tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False).ids)


def _open_tokenizer(file: Path) -> Any:
    """A tokenizer that neither pads nor cuts a text.

    Version 1.0 of `tokenizers` changed its interface, and `transformers` needs an older one. Both
    work here, so that citeloom can share an environment with it.
    """
    from tokenizers import Tokenizer

    settings = json.loads(file.read_bytes()) | {"padding": None, "truncation": None}
    tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
