"""Turn the publishers' safetensors files into GGUF, the format that llama.cpp reads.

Converting here, with NumPy alone, means that learners get the weights from the people who trained
them and never install PyTorch.
"""

import base64
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float32]


def convert_llama(source: Path, target: Path, quantisation: str) -> None:
    """Convert a SmolLM2 checkpoint."""
    config = _read_json(source / "config.json")
    heads = config["num_attention_heads"]
    writer = _start(target, "llama", config)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads)

    tokenizer = _read_json(source / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types(_token_types(tokenizer))
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read_json(source / "tokenizer_config.json")["chat_template"])

    for name, tensor in _tensors(source, gguf.MODEL_ARCH.LLAMA, config):
        if ".attn_q." in name or ".attn_k." in name:
            # llama.cpp rotates neighbouring rows; the checkpoint pairs each head's two halves.
            count = heads if ".attn_q." in name else config["num_key_value_heads"]
            halves = tensor.reshape(count, 2, -1, tensor.shape[1])
            tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
        _add(writer, name, tensor, "Q8_0" if name == "token_embd.weight" else quantisation)
    _finish(writer)


def convert_bert(source: Path, target: Path, quantisation: str) -> None:
    """Convert a multilingual MiniLM checkpoint, with mean pooling."""
    config = _read_json(source / "config.json")
    writer = _start(target, "bert", config)
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)

    tokenizer = _read_json(source / "tokenizer.json")
    pieces, scores = zip(*tokenizer["model"]["vocab"], strict=True)
    types = _token_types(tokenizer)
    types[tokenizer["model"]["unk_id"]] = gguf.TokenType.UNKNOWN
    writer.add_tokenizer_model("t5")
    writer.add_tokenizer_pre("default")
    writer.add_token_list(list(pieces))
    writer.add_token_scores(list(scores))
    writer.add_token_types(types)
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_precompiled_charsmap(
        base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"])
    )
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_bos_token_id(pieces.index("<s>"))
    writer.add_eos_token_id(pieces.index("</s>"))
    writer.add_pad_token_id(pieces.index("<pad>"))
    writer.add_unk_token_id(pieces.index("<unk>"))
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)

    for name, tensor in _tensors(source, gguf.MODEL_ARCH.BERT, config):
        if name == "token_embd.weight":
            tensor = tensor[: len(pieces)]  # the checkpoint has spare rows that no token uses
        exact = name in ("position_embd.weight", "token_types.weight")
        _add(writer, name, tensor, "F32" if exact else quantisation)
    _finish(writer)


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _start(target: Path, architecture: str, config: dict[str, Any]) -> gguf.GGUFWriter:
    writer = gguf.GGUFWriter(target, architecture)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    return writer


def _token_types(tokenizer: dict[str, Any]) -> list[gguf.TokenType]:
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    return [
        gguf.TokenType.CONTROL if number in special else gguf.TokenType.NORMAL
        for number in range(len(tokenizer["model"]["vocab"]))
    ]


def _tensors(
    source: Path, architecture: gguf.MODEL_ARCH, config: dict[str, Any]
) -> Iterator[tuple[str, Tensor]]:
    """Each weight that llama.cpp uses, under llama.cpp's name for it, one at a time."""
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    with gguf.utility.SafetensorsLocal(source / "model.safetensors") as weights:
        for original, weight in weights.items():
            name = names.get_name(original, try_suffixes=(".weight", ".bias"))
            if name is None or original.startswith("pooler."):
                continue
            kind = gguf.GGMLQuantizationType[weight.dtype]
            yield name, gguf.dequantize(weight.mmap_bytes(), kind).reshape(weight.shape)


def _add(writer: gguf.GGUFWriter, name: str, tensor: Tensor, quantisation: str) -> None:
    kind = gguf.GGMLQuantizationType["F32" if tensor.ndim == 1 else quantisation]
    writer.add_tensor(name, gguf.quantize(np.array(tensor), kind), raw_dtype=kind)


def _finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
