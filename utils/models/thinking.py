"""ChatOpenAI, keeping the thought that came with a reply."""

from typing import Any

import langchain_openai
from langchain_core.outputs import ChatGenerationChunk, ChatResult

THOUGHT = "reasoning_content"  # the field that llama.cpp, vLLM and DeepSeek add to OpenAI's format


class ChatOpenAI(langchain_openai.ChatOpenAI):
    """LangChain's own class drops that field. This one sends exactly the same requests."""

    def _create_chat_result(self, response: Any, generation_info: Any = None) -> ChatResult:
        result = super()._create_chat_result(response, generation_info)
        if thought := getattr(response.choices[0].message, THOUGHT, None):
            result.generations[0].message.additional_kwargs[THOUGHT] = thought
        return result

    def _convert_chunk_to_generation_chunk(
        self, chunk: dict[str, Any], *args: Any, **kwargs: Any
    ) -> ChatGenerationChunk | None:
        converted = super()._convert_chunk_to_generation_chunk(chunk, *args, **kwargs)
        for choice in chunk.get("choices") or chunk.get("chunk", {}).get("choices", []):
            if converted and (thought := choice["delta"].get(THOUGHT)):
                converted.message.additional_kwargs[THOUGHT] = thought
        return converted
