import json

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save_file
from transformers import LlamaConfig, LlamaForCausalLM

from stylomask.models.catalogue import Located
from stylomask.models.checkpoint import save_halved
from stylomask.models.convert import write_gguf
from stylomask.models.llama import Llama, Slot, Weights

TOKENS = [5, 9, 3, 17, 30, 8]


@pytest.mark.parametrize(("quantisation", "least"), [("Q8_0", 0.995), ("Q4_0", 0.85)])
def test_a_converted_model_scores_as_its_checkpoint_does(tmp_path, quantisation, least):
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "vocab_size": 64}
    config = LlamaConfig(
        **shape, num_attention_heads=2, num_key_value_heads=1, tie_word_embeddings=True, initializer_range=0.2
    )
    model = LlamaForCausalLM(config).eval()
    model.save_pretrained(tmp_path)
    vocabulary = {chr(48 + number): number for number in range(63)} | {"01": 63}
    for name, content in {
        "config.json": config.to_dict() | {"rope_theta": 10000},
        "tokenizer.json": {"model": {"vocab": vocabulary, "merges": ["0 1"]}, "added_tokens": []},
        "tokenizer_config.json": {"chat_template": "{{ messages }}"},
    }.items():
        (tmp_path / name).write_text(json.dumps(content))

    write_gguf(tmp_path, tmp_path / "model.gguf", quantisation)

    llama = Llama(Weights(Located(tmp_path / "model.gguf", "tiny")))
    llama.read([Slot(token, position, 0, True) for position, token in enumerate(TOKENS)])
    ours = np.array([llama.logits(index) for index in range(len(TOKENS))])
    theirs = model(torch.tensor([TOKENS])).logits[0].detach().numpy()
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > least


def test_half_precision_keeps_the_weights_and_leaves_whole_numbers_alone(tmp_path):
    weights, places = np.linspace(-3, 3, 50, dtype=np.float32), np.arange(4090, 4100)
    save_file({"weights": weights, "places": places}, tmp_path / "whole")
    save_halved(tmp_path / "whole", tmp_path / "half")
    half = load_file(tmp_path / "half")
    assert half["weights"].dtype == np.float16 and np.allclose(half["weights"], weights, atol=0.002)
    assert half["places"].tolist() == places.tolist()
