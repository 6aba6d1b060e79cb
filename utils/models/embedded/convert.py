"""Turn the publishers' safetensors files into GGUF, the format that llama.cpp reads.

Converting here, with NumPy alone, means that learners get the weights from the people who trained
them and never install PyTorch.
"""

import base64
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType, TokenType
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from utils.models.embedded.quantise import quantise

WEIGHTS_AT_ONCE = 2**17  # few enough to stay in the processor's cache


@dataclass
class Weight:
    """A tensor of the checkpoint, and which of its rows to write, in what order."""

    name: str
    stored: LocalTensor
    order: NDArray[np.int_]
    quantisation: str

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.order), *self.stored.shape[1:])

    @property
    def kind(self) -> GGMLQuantizationType:
        return GGMLQuantizationType["F32" if len(self.shape) == 1 else self.quantisation]

    def quantised(self) -> NDArray[Any]:
        rows = np.asarray(self.stored.mmap_bytes()).reshape(self.stored.shape[0], -1)
        stored_as = GGMLQuantizationType[self.stored.dtype]
        pieces = np.array_split(self.order, math.ceil(math.prod(self.shape) / WEIGHTS_AT_ONCE))
        return np.concatenate(
            [quantise(gguf.dequantize(rows[piece], stored_as), self.kind) for piece in pieces]
        )


def convert_smollm3(source: Path, target: Path, quantisation: str) -> None:
    config = _read_json(source / "config.json")
    heads = config["num_attention_heads"]
    writer = _start(target, "smollm3", config)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads)

    tokenizer = _read_json(source / "tokenizer.json")
    vocabulary, added = tokenizer["model"]["vocab"], tokenizer["added_tokens"]
    kinds = [TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED for token in added]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smaug-bpe")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get) + [t["content"] for t in added])
    writer.add_token_types([TokenType.NORMAL] * len(vocabulary) + kinds)
    writer.add_token_merges([" ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template((source / "chat_template.jinja").read_text(encoding="utf-8"))

    weights = []
    for name, rows in _checkpoint(source, gguf.MODEL_ARCH.SMOLLM3, config).items():
        order = np.arange(rows.shape[0])
        if ".attn_q." in name or ".attn_k." in name:
            # llama.cpp rotates neighbouring rows; the checkpoint pairs each head's two halves.
            count = heads if ".attn_q." in name else config["num_key_value_heads"]
            order = order.reshape(count, 2, -1).swapaxes(1, 2).ravel()
        # These are small, or choose the very token that is written, so they keep more bits.
        delicate = any(part in name for part in ("token_embd", "attn_k", "attn_v"))
        weights.append(Weight(name, rows, order, "Q8_0" if delicate else quantisation))
    _write(writer, weights)


def convert_bert(source: Path, target: Path, quantisation: str) -> None:
    """Convert a multilingual MiniLM checkpoint, with mean pooling."""
    config = _read_json(source / "config.json")
    writer = _start(target, "bert", config)
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)

    tokenizer = _read_json(source / "tokenizer.json")
    pieces, scores = zip(*tokenizer["model"]["vocab"], strict=True)
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    types = [TokenType.CONTROL if n in special else TokenType.NORMAL for n in range(len(pieces))]
    types[tokenizer["model"]["unk_id"]] = TokenType.UNKNOWN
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

    weights = []
    for name, rows in _checkpoint(source, gguf.MODEL_ARCH.BERT, config).items():
        # The checkpoint has spare embeddings that no token uses.
        order = np.arange(len(pieces) if name == "token_embd.weight" else rows.shape[0])
        exact = name in ("position_embd.weight", "token_types.weight")
        weights.append(Weight(name, rows, order, "F32" if exact else quantisation))
    _write(writer, weights)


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


def _checkpoint(
    source: Path, architecture: gguf.MODEL_ARCH, config: dict[str, Any]
) -> dict[str, LocalTensor]:
    """Where each weight that llama.cpp uses lies on disk, under llama.cpp's name for it."""
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    found = {}
    for shard in sorted(source.glob("*.safetensors")):
        with SafetensorsLocal(shard) as tensors:
            for original, tensor in tensors.items():
                name = names.get_name(original, try_suffixes=(".weight", ".bias"))
                if name and not original.startswith("pooler."):
                    found[name] = tensor
    return found


def _write(writer: gguf.GGUFWriter, weights: list[Weight]) -> None:
    """The table of contents first, so that only one weight is ever in memory."""
    for weight in weights:
        size = math.prod(gguf.quant_shape_to_byte_shape(weight.shape, weight.kind))
        writer.add_tensor_info(weight.name, weight.shape, np.dtype("f4"), size, weight.kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for weight in weights:
        writer.write_tensor_data(weight.quantised())
    writer.close()
