"""The pretrained model that turns English text into vectors, and how a worker gets it.

It is all-MiniLM-L6-v2, by the Sentence Transformers project, in Xenova's ONNX form (Apache 2.0).
"""

import logging
import os
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from service.settings import Settings

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
WITH_A_MODEL = ("en",)
"""The languages that it reads."""

Vectors = NDArray[np.float32]

_log = logging.getLogger(__name__)
_MOST_TOKENS, _BATCH = 48, 32
# A decision waits this long for a download, once. After that it does without.
_PATIENCE_SECONDS = 10


class Embedder:
    def __init__(self, tokenizer_file: Path, model_file: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self._session = onnxruntime.InferenceSession(model_file, options, ["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Return a row of length 1 for each text. Texts of one length go together, unpadded."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        vectors = np.zeros((len(texts), 384), np.float32)
        for length in set(map(len, tokens)):
            rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
            for batch in (rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH)):
                ids = np.array([tokens[row] for row in batch], np.int64)
                masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                vectors[batch] = self._session.run(None, {"input_ids": ids, **masks})[0].mean(1)
        return unit(vectors)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def load(source: str) -> Embedder | None:
    """Load the model that PARLOUR_JUDGE_MODEL names. If that fails, say so and return None."""
    try:
        if source == "none":
            raise FileNotFoundError("PARLOUR_JUDGE_MODEL is `none`")
        find = _from_the_hub if source == "hub" else Path(source).expanduser().joinpath
        return Embedder(*(find(name) for name in FILES))
    except Exception as error:  # The hub's client and the runtime each have their own.
        _log.warning(
            "The word judge has no model, and goes by its lexicon alone (%s). Let it reach the "
            "model hub, or set PARLOUR_JUDGE_MODEL to a folder with %s from %s.",
            str(error).partition("\n")[0][:200],
            " and ".join(FILES),
            REPOSITORY,
        )
        return None


def _from_the_hub(name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")  # They would break up the log.
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(REPOSITORY, name, revision=REVISION), str):
        return Path(cached)
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, token=False))


class _Loading(threading.Thread):
    embedder: Embedder | None = None

    def run(self) -> None:
        self.embedder = load(Settings.from_environment().judge_model)


@cache
def _loading() -> _Loading:
    (thread := _Loading(daemon=True)).start()
    thread.join(_PATIENCE_SECONDS)
    return thread


def embedder(wait: bool = False) -> Embedder | None:
    """Return this process's model: None if it has none or, unless `wait`, none yet."""
    if wait:
        _loading().join()
    return _loading().embedder
