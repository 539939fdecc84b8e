"""The checker's graph, and published models in its place."""

import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from stylomask.errors import InputError
from stylomask.models.catalogue import CHECKER, Located, locate, lookup
from stylomask.models.checker import LENIENCE, TEMPERING, Checker, pair_tokenizer
from stylomask.models.deberta import ADAPTED, adapted_layers, checker_graph
from stylomask.models.graph import WEIGHTS, save_graph
from stylomask.models.loading import ModelChoice

SOUND, DAMAGED = ("The dog bit the man.", "The man was bitten by the dog."), ("The dog bit the man.", "The dog slept.")
PAIRS = [SOUND, DAMAGED, ("one two three " * 70, "four")]  # the last reaches the distances that share a bucket


def test_the_graph_with_an_adapter_scores_as_the_checkpoint_does_with_it_merged(tmp_path, monkeypatch):
    torch.manual_seed(0)
    shape = {"hidden_size": 128, "intermediate_size": 256, "num_hidden_layers": 3, "num_attention_heads": 2}
    positions = {"relative_attention": True, "position_buckets": 256, "pos_att_type": ["p2c", "c2p"]}
    positions |= {"share_att_key": True, "position_biased_input": False, "norm_rel_ebd": "layer_norm"}
    config = DebertaV2Config(**shape, **positions, pooler_hidden_size=128, num_labels=1, initializer_range=0.15)
    model = DebertaV2ForSequenceClassification(config).eval().requires_grad_(False)
    model.save_pretrained(tmp_path)
    monkeypatch.chdir(tmp_path.parent)
    (tmp_path.parent / "weights").mkdir()
    (tmp_path / WEIGHTS).write_bytes(b"left by a conversion that broke off")
    save_graph(checker_graph(tmp_path), tmp_path)
    assert (tmp_path / WEIGHTS).stat().st_mode == (tmp_path / "model.onnx").stat().st_mode
    shutil.copy(CHECKER.folder / "tokenizer.json", tmp_path)
    adapter = {"head": model.classifier.weight[0], "bias": model.classifier.bias}
    for name in (f"deberta.encoder.layer.{at}.{part}" for at in adapted_layers(config.to_dict()) for part in ADAPTED):
        weights = model.get_submodule(name).weight
        down, up = torch.randn(weights.shape[1], 2) / 4, torch.randn(2, weights.shape[0]) / 4
        adapter |= {f"{name}.down": down, f"{name}.up": up}
        weights += (down @ up).T
    save_file({name: values.numpy() for name, values in adapter.items()}, tmp_path / "adapter")

    ours = Checker(Located(tmp_path, "tiny", Located(tmp_path / "adapter", "tiny"))).soundness(PAIRS)

    tokenizer = pair_tokenizer(tmp_path)
    scores = (model(torch.tensor([tokenizer.encode(*pair).ids])).logits for pair in PAIRS)
    theirs = [float((TEMPERING * score + LENIENCE).sigmoid()) for score in scores]
    assert ours == pytest.approx(theirs, abs=0.01) and np.ptp(theirs) > 0.05


def test_a_pair_scores_the_same_alone_and_one_too_long_is_not_scored():
    checker = ModelChoice().checker()
    sound, endless, damaged, odd = checker.soundness([SOUND, ("word " * 600, "word"), DAMAGED, ("a \ud800", "[SEP]")])
    assert sound > 0.8 > 0.2 > damaged and endless is None and odd < 0.5
    assert checker.soundness([DAMAGED]) == pytest.approx([damaged], abs=0.01)


def test_a_folder_with_the_checkers_name_does_not_replace_it(tmp_path, monkeypatch):
    (tmp_path / "checker").mkdir()
    monkeypatch.chdir(tmp_path)
    assert locate("checker", "checking").path == CHECKER.path != locate("./checker", "checking").path


def test_a_published_entailment_model_reads_both_ways():
    checker = ModelChoice(entailment="nli-deberta-v3-small").checker()
    less = ("The dog bit the man and ran off.", "The dog bit the man.")
    sound, *others, endless = checker.soundness([SOUND, DAMAGED, less, less[::-1], ("word " * 600, "word")])
    assert sound > 0.8 and max(others) < 0.5 and endless is None


@pytest.fixture(scope="module")
def two_labels(tmp_path_factory):
    """A real model cut down to a fact checker's shape: unnamed labels, the second for support."""
    folder, source = tmp_path_factory.mktemp("checkers") / "plain", lookup("nli-deberta-v3-small").folder
    model = DebertaV2ForSequenceClassification.from_pretrained(source).requires_grad_(False)
    weights = model.state_dict() | {
        name: model.state_dict()[name][1:].flip(0) for name in ("classifier.weight", "classifier.bias")
    }
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("*.safetensors"))
    torch.save(weights, folder / "pytorch_model.bin")
    config = json.loads((source / "config.json").read_text())
    (folder / "config.json").write_text(
        json.dumps(config | {"id2label": {0: "0", 1: "1"}, "label2id": {"0": 0, "1": 1}})
    )
    return folder


def test_a_fact_checker_loads_by_its_name(two_labels):
    folder = two_labels.rename(two_labels.with_name("MiniCheck-DeBERTa"))
    sound, damaged = ModelChoice(entailment=str(folder)).checker().soundness([SOUND, ("It rained.", "A cow ate hay.")])
    assert sound > 0.8 > damaged

    folder = folder.rename(folder.with_name("FactCG-DeBERTa"))
    checker = ModelChoice(entailment=str(folder)).checker()
    assert 'can we conclude that "b"?' in checker._tokenizer.decode(checker._encoded("a", "b")["input_ids"])

    with pytest.raises(InputError, match="MiniCheck or FactCG"):
        ModelChoice(entailment=str(lookup("bert-base-cased").folder)).checker()
