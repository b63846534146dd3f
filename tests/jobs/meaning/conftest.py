import pytest

from citeloom.loaders.sentences.encoder import Encoder
from citeloom.loaders.sentences.model_files import DEFAULT_MODEL, ModelUnavailableError, find_model


@pytest.fixture(scope="session")
def model_files():
    """The real default model, which is downloaded once."""
    try:
        return find_model(DEFAULT_MODEL)
    except ModelUnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture
def encoded(model_files, monkeypatch):
    """Makes the model the default, as it is for a user, and lists the texts that it encodes."""
    monkeypatch.delenv("CITELOOM_MODEL")
    texts, encode = [], Encoder.encode
    monkeypatch.setattr(
        Encoder, "encode", lambda self, text: texts.append(text) or encode(self, text)
    )
    return texts
