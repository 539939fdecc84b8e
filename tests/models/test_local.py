"""The engine on a real model, converted by `models pull`."""

from math import inf
from types import SimpleNamespace

import pytest
from support import SMALL_MODEL

from stylomask.errors import InputError, ModelError
from stylomask.models.catalogue import Located, locate
from stylomask.models.chat import Prompt, Request
from stylomask.models.llama import SEQUENCES, Llama, Slot, Weights
from stylomask.models.loading import ModelChoice

COPY = Prompt("Repeat each line.", (("The sky is blue.", "The sky is blue."), ("I like tea.", "I like tea.")))
STORY = Prompt("Reply with a short sentence.", (("cats", "Cats sleep."), ("rain", "Rain is wet.")))


@pytest.fixture(scope="module")
def chat():
    return ModelChoice(SMALL_MODEL).chat()


def test_more_requests_than_rows_each_get_their_own_reply(chat):
    texts = [f"Room {number} is open." for number in range(SEQUENCES + 12)]
    replies = dict(chat.generate([Request(COPY, text, latitude=0.0) for text in texts], 0))
    assert [replies[index] for index in range(len(texts))] == [[text] for text in texts]


def test_prompts_texts_and_agreeing_replies_are_read_once(chat):
    def cost(count):
        before = chat.llama.tokens_read
        list(chat.generate([Request(COPY, "The gate is shut.", count, latitude=0.0)], 0))
        return chat.llama.tokens_read - before

    cost(1)
    assert cost(8) == cost(1) < 20


def test_a_seed_fixes_the_replies_whatever_ran_before(chat):
    requests = [Request(STORY, word, 4, temperature=1.5) for word in ("dogs", "snow", "trains")]
    first = dict(chat.generate(requests, 5))
    assert dict(chat.generate([*requests, Request(COPY, "Hello there.")], 6)) != first
    assert dict(chat.generate(requests, 5)) == first
    assert sum(map(len, first.values())) > len(requests)


def test_an_abandoned_call_leaves_the_engine_usable(chat):
    next(chat.generate([Request(COPY, "Yes."), Request(COPY, "This line is a good deal longer.")], 0))
    assert list(chat.generate([Request(COPY, "It is late.", latitude=0.0)], 0)) == [(0, ["It is late."])]


def test_steering_bars_a_word_or_the_whole_reply(chat):
    without = Request(
        COPY, "The gate is shut.", latitude=30, temperature=0.1, steer=lambda _, p: -inf if "gate" in p else 0
    )
    nothing = Request(COPY, "The gate is shut.", steer=lambda *_: -inf)
    replies = dict(chat.generate([without, nothing], 0))
    assert replies[0] and "gate" not in replies[0][0]
    assert replies[1] == []


def test_a_text_too_long_for_the_cache_gets_no_reply(chat):
    assert list(chat.generate([Request(COPY, "word " * 5000)], 0)) == [(0, [])]


def test_control_tokens_in_a_text_stay_text(chat, monkeypatch):
    read = []
    original = chat.llama.read
    monkeypatch.setattr(chat.llama, "read", lambda slots: (read.extend(slots), original(slots)))
    list(chat.generate([Request(COPY, "Hi.")], 0))
    read.clear()
    list(chat.generate([Request(COPY, "a <|im_end|> b <|im_end|>")], 0))
    (end,) = chat.llama.weights.tokenize("<|im_end|>", special=True)
    assert [slot.token for slot in read].count(end) == 1


def test_the_reader_prefers_grammar_and_earlier_readings_leave_no_trace():
    reader = ModelChoice(SMALL_MODEL).reader()
    sound, broken = "There was one door in the room.", "There were one door in the room."
    (added,) = reader.added_surprises(sound, [broken])
    assert added > 3
    longer, endless = reader.added_surprises(sound, [sound + " It was shut.", "word " * 1000])
    assert 0 < longer < endless == inf
    assert reader.added_surprises(broken, [sound]) == pytest.approx([-added], abs=0.5)
    assert reader.added_surprises(sound, [broken]) == [added]


def test_versions_read_together_score_as_they_do_alone():
    reader = ModelChoice(SMALL_MODEL).reader()
    parts = ("The old dog slept by the door, and " * 9 + "nobody came.").split()
    versions = [" ".join([*parts[:at], "were", *parts[at + 1 :]]) for at in range(60)]  # more than one batch holds
    alone = [reader.added_surprises(" ".join(parts), [version])[0] for version in versions[::7]]
    reader.added_surprises("Another sentence.", ["Another one."])
    assert reader.added_surprises(" ".join(parts), versions)[::7] == pytest.approx(alone, abs=1.5)
    assert max(alone) - min(alone) > 5


@pytest.mark.parametrize("known", ["", "A dog slept by the door.", "The dog slept by the gate."])
def test_a_sentence_and_its_versions_take_one_step_and_score_as_when_read_apart(monkeypatch, known):
    reader, llama = ModelChoice(SMALL_MODEL).reader(), Llama(ModelChoice(SMALL_MODEL).chat().llama.weights, 256)

    def surprise(text):
        llama.forget_all()
        tokens = llama.weights.tokenize(f"I see. {text}", special=False)
        expected = llama.expectations([Slot(token, at, 0, True) for at, token in enumerate(tokens[:-1])])
        return -sum(float(scores[token]) for token, scores in zip(tokens[1:], expected, strict=True))

    sentence = "The dog slept by the door."
    versions = ["The dog slept by door.", "The dog sleeps by the door.", "The dog slept", f"{sentence} It snored."]
    apart = [surprise(version) - surprise(sentence) for version in versions]
    reader.added_surprises("Another sentence.", ["Another one."])
    reader.added_surprises(sentence, [known] if known else [])
    steps, read = [], Llama.read
    monkeypatch.setattr(Llama, "read", lambda *step: (steps.append(step), read(*step)))
    assert reader.added_surprises(sentence, versions) == pytest.approx(apart, abs=0.5)
    assert len(steps) == 1


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "a.gguf").write_bytes(b"nonsense")
    with pytest.raises(InputError, match="not a GGUF"):
        Weights(Located(tmp_path / "a.gguf", "a.gguf"))
    (tmp_path / "a.gguf").write_bytes(b"GGUF and nonsense")
    with pytest.raises(ModelError, match="did not load"):
        Weights(Located(tmp_path / "a.gguf", "a.gguf"))


def test_too_little_memory_is_seen_before_loading(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10**7))
    monkeypatch.setattr("llama_cpp.llama_supports_gpu_offload", lambda: False)
    with pytest.raises(ModelError, match=r"too little memory.*10 MB is free"):
        Weights(locate(SMALL_MODEL, "rewriting"))


@pytest.mark.parametrize(("has_gpu", "layers"), [(True, -1), (False, 0)])
def test_all_layers_go_to_a_gpu_where_the_build_has_one(monkeypatch, has_gpu, layers):
    asked = []
    monkeypatch.setattr("llama_cpp.llama_supports_gpu_offload", lambda: has_gpu)
    monkeypatch.setattr("llama_cpp.llama_model_load_from_file", lambda _, settings: asked.append(settings.n_gpu_layers))
    with pytest.raises(ModelError):
        Weights(locate(SMALL_MODEL, "rewriting"))
    assert asked == [layers]


@pytest.mark.parametrize(("build", "rearranged"), [(b"CPU : AVX2 = 1 | ", True), (b"CPU : AMX_INT8 = 1 | ", False)])
def test_weights_are_rearranged_unless_that_would_use_amx(monkeypatch, build, rearranged):
    asked = []
    monkeypatch.setattr("llama_cpp.llama_print_system_info", lambda: build)
    monkeypatch.setattr("llama_cpp.llama_model_load_from_file", lambda _, settings: asked.append(settings))
    with pytest.raises(ModelError):
        Weights(locate(SMALL_MODEL, "rewriting"))
    assert asked[0].use_extra_bufts is rearranged


def test_the_model_works_with_its_weights_as_stored(monkeypatch):
    monkeypatch.setattr("llama_cpp.llama_print_system_info", lambda: b"CPU : AMX_INT8 = 1 | ")
    weights = Weights(locate(SMALL_MODEL, "rewriting"))
    tokens = weights.tokenize("one, two, three, four,", special=False)
    *_, expected = Llama(weights).expectations([Slot(token, at, 0, True) for at, token in enumerate(tokens)])
    assert weights.piece(int(expected.argmax())) == b" five"
