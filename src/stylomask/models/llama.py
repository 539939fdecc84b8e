"""The few calls into llama.cpp that batched generation needs."""

import ctypes
import weakref
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylomask.errors import InputError, ModelError
from stylomask.models.catalogue import Located
from stylomask.models.memory import ADVICE, require_memory, usable_cores
from stylomask.models.native import gpus, is_set_callback, llama_cpp

CACHE_TOKENS = 2048
SEQUENCES, RECURRENT_SEQUENCES = 48, 8  # a recurrent layer holds a whole state for each
STEP_TOKENS = 128
_WORKING_BYTES_PER_WEIGHT_BYTE = 0.7  # the cache and scratch space, at most _WORKING_BYTES
_WORKING_BYTES = 1_000_000_000
_NO_MEMORY, _UNMAPPED, _PLAIN_ATTENTION = -2, 0, 0
_SECONDS_BETWEEN_LOOKS = 0.1  # on Windows, Ctrl-C does not end a wait

lib = llama_cpp()
_worker = ThreadPoolExecutor(1)

State = ctypes.Array[ctypes.c_uint8]
Scores = NDArray[np.float32]  # one for each token of the vocabulary


class Slot(NamedTuple):
    """One token to read, at a position in a sequence."""

    token: int
    position: int
    sequence: int
    wants_logits: bool


class Weights:
    """A loaded GGUF model and its vocabulary."""

    def __init__(self, model: Located) -> None:
        if not _is_gguf(model.path):
            raise InputError(f'{model.signature} is not a GGUF file. Give one, or see "stylomask models list".')
        self.signature = model.signature
        self.handle = _load_model(model.path)
        weakref.finalize(self, lib.llama_model_free, self.handle)
        self._vocabulary: Any = lib.llama_model_get_vocab(self.handle)
        self.vocabulary_size = int(lib.llama_vocab_n_tokens(self._vocabulary))

    @property
    def chat_template(self) -> str | None:
        template = lib.llama_model_chat_template(self.handle, None)
        return str(template, "utf-8") if template else None

    @property
    def boundary_marks(self) -> tuple[str, str]:
        """How the first and last tokens of a text are spelt."""
        first, last = (
            self.piece(token, special=True).decode() if token >= 0 else ""
            for token in (lib.llama_vocab_bos(self._vocabulary), lib.llama_vocab_eos(self._vocabulary))
        )
        return first, last

    def tokenize(self, text: str, *, special: bool) -> list[int]:
        """Without `special`, a control token's spelling is read as ordinary text."""
        data = text.encode()
        tokens = (ctypes.c_int32 * (len(data) + 8))()
        count = lib.llama_tokenize(self._vocabulary, data, len(data), tokens, len(tokens), False, special)
        return tokens[:count]

    def opened(self, tokens: list[int]) -> list[int]:
        """A prompt's tokens after the mark that opens a text, once, for a model that needs it."""
        first = [int(lib.llama_vocab_bos(self._vocabulary))] * bool(lib.llama_vocab_get_add_bos(self._vocabulary))
        return tokens if tokens[: len(first)] == first else first + tokens

    def piece(self, token: int, *, special: bool = False) -> bytes:
        buffer = ctypes.create_string_buffer(256)
        length = lib.llama_token_to_piece(self._vocabulary, token, buffer, len(buffer), 0, special)
        return buffer.raw[:length]

    def is_end(self, token: int) -> bool:
        return bool(lib.llama_vocab_is_eog(self._vocabulary, token))


class Llama:
    """A running model, with one cache that all its sequences share."""

    def __init__(self, weights: Weights, cache_tokens: int = CACHE_TOKENS) -> None:
        self.weights, self.cache_tokens = weights, cache_tokens
        is_recurrent = lib.llama_model_is_recurrent(weights.handle) or lib.llama_model_is_hybrid(weights.handle)
        self.sequences = RECURRENT_SEQUENCES if is_recurrent else SEQUENCES
        self._context = _new_context(weights.handle, cache_tokens, self.sequences)
        self._batch = lib.llama_batch_init(STEP_TOKENS, 0, 1)
        weakref.finalize(self, _free, weights, self._context, self._batch)
        self._memory: Any = lib.llama_get_memory(self._context)
        self._stop = ctypes.create_string_buffer(2)
        lib.llama_set_abort_callback(self._context, is_set_callback(), self._stop)
        self.tokens_read = 0

    def adapt(self, path: Path) -> None:
        """Apply a LoRA adapter to all that is read from now on. It is freed with the weights."""
        adapter = lib.llama_adapter_lora_init(self.weights.handle, bytes(path))
        if not adapter:
            raise ModelError(f"The adapter {path.name} does not fit the model. Install stylomask again.")
        adapters = (ctypes.c_void_p * 1)(adapter)
        lib.llama_set_adapters_lora(self._context, adapters, 1, (ctypes.c_float * 1)(1.0))

    def read(self, slots: Sequence[Slot]) -> None:
        """Run the model over at most STEP_TOKENS tokens at once."""
        batch = self._batch
        batch.n_tokens = len(slots)
        for index, slot in enumerate(slots):
            batch.token[index], batch.pos[index] = slot.token, slot.position
            batch.n_seq_id[index], batch.seq_id[index][0], batch.logits[index] = 1, slot.sequence, slot.wants_logits
        if status := self._decode():
            if status == _NO_MEMORY:
                raise ModelError(f"The language model ran out of memory. {ADVICE}")
            raise ModelError(f"llama.cpp could not run {self.weights.signature} (status {status}). Try another model.")
        self.tokens_read += len(slots)

    def _decode(self) -> int:
        """On another thread, since Python hears no Ctrl-C during a call, and one step can take seconds."""
        self._stop.value = b""
        step = _worker.submit(lib.llama_decode, self._context, self._batch)
        try:
            while wait([step], _SECONDS_BETWEEN_LOOKS).not_done:
                pass
        finally:
            self._stop.value = b"!"
            status: int = step.result()
        return status

    def read_run(self, tokens: Sequence[int], position: int, sequence: int) -> None:
        """Read any number of successive tokens of one sequence."""
        for step in _steps([Slot(token, at, sequence, False) for at, token in enumerate(tokens, position)]):
            self.read(step)

    def expectations(self, slots: Sequence[Slot]) -> Iterator[Scores]:
        """Read any number of tokens, and give the log-probabilities of what follows each that wants them.

        Every step fetches all the weights, so one call is quicker than several.
        """
        for step in _steps(slots):
            self.read(step)
            yield from (log_shares(self.logits(index)) for index, slot in enumerate(step) if slot.wants_logits)

    def logits(self, index: int) -> Scores:
        """The scores after the slot at this index of the last `read`."""
        return np.ctypeslib.as_array(lib.llama_get_logits_ith(self._context, index), (self.weights.vocabulary_size,))

    def share(self, source: int, target: int) -> None:
        """Start a sequence from all of another one. A recurrent model keeps no state for a part."""
        lib.llama_memory_seq_cp(self._memory, source, target, -1, -1)

    def forget(self, sequence: int) -> None:
        lib.llama_memory_seq_rm(self._memory, sequence, -1, -1)

    def forget_all(self) -> None:
        lib.llama_memory_clear(self._memory, True)

    def save(self, sequence: int) -> State:
        state: State = (ctypes.c_uint8 * lib.llama_state_seq_get_size(self._context, sequence))()
        lib.llama_state_seq_get_data(self._context, state, len(state), sequence)
        return state

    def restore(self, state: State, sequence: int) -> None:
        if not lib.llama_state_seq_set_data(self._context, state, len(state), sequence):
            raise ModelError(f"The language model could not restore its instructions. {ADVICE}")


def log_shares(logits: Scores) -> Scores:
    shifted: Scores = logits - logits.max()
    shifted -= np.log(np.exp(shifted).sum())
    return shifted


def _steps(slots: Sequence[Slot]) -> Iterator[Sequence[Slot]]:
    return (slots[start : start + STEP_TOKENS] for start in range(0, len(slots), STEP_TOKENS))


def _is_gguf(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"GGUF"


def _load_model(path: Path) -> Any:
    """On the GPUs if they have room for it, and otherwise on the processor."""
    size = path.stat().st_size
    needed = size + min(int(size * _WORKING_BYTES_PER_WEIGHT_BYTE), _WORKING_BYTES)
    free = gpus()
    if sum(free.values()) >= needed and (model := _load_on(list(free), path)):
        return model
    require_memory(needed, "language")
    if model := _load_on([], path):
        return model
    raise ModelError(
        f"{path.name} did not load: there is too little memory, or it is damaged or of a kind that "
        f"llama.cpp does not know. {ADVICE}"
    )


def _load_on(devices: Sequence[int], path: Path) -> Any:
    settings = lib.llama_model_default_params()
    settings.devices = (ctypes.c_void_p * (len(devices) + 1))(*devices)
    settings.n_gpu_layers = -1 if devices else 0
    # The weights are rearranged for the processor, so a mapped file would be held twice.
    settings.load_mode = _UNMAPPED
    return lib.llama_model_load_from_file(bytes(path), settings)


def _new_context(model: Any, cache_tokens: int, sequences: int) -> Any:
    settings = lib.llama_context_default_params()
    settings.n_ctx, settings.n_seq_max = cache_tokens, sequences
    settings.n_batch = settings.n_ubatch = STEP_TOKENS
    settings.n_threads = settings.n_threads_batch = usable_cores()
    settings.kv_unified = settings.swa_full = True
    if not gpus():  # on a processor, flash attention is the slower over a cache that many replies share
        settings.flash_attn_type = _PLAIN_ATTENTION
    context = lib.llama_init_from_model(model, settings)
    if not context:
        raise ModelError(f"There is too little memory to start the language model. {ADVICE}")
    return context


def _free(_weights: Weights, context: Any, batch: Any) -> None:
    """Holding the weights here keeps them alive until the context that uses them is gone."""
    lib.llama_batch_free(batch)
    lib.llama_free(context)
