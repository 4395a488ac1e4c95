"""The word embeddings that the text-conditioned SceneFormer reads."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

import torch
from safetensors import safe_open
from torch import Tensor

from ..hub import download, extra, reading

REPOSITORY = "google-bert/bert-base-uncased"
WORD_SIZE, MOST_SENTENCES, MOST_WORDS = 768, 3, 40


class Words:
    """Each sentence is embedded alone. Rule-made ones repeat, so in training most come from the cache."""

    def __init__(self, device: torch.device, online: bool = True) -> None:
        transformers = extra("transformers")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        files = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
        for file in files:  # transformers does not say which of them is damaged
            with reading(download(REPOSITORY, file, online)) as path:
                json.loads(path.read_bytes()) if path.suffix == ".json" else safe_open(path, "pt")
        folder = path.parent
        self._tokenize = transformers.AutoTokenizer.from_pretrained(folder)
        self._bert = transformers.BertModel.from_pretrained(folder, add_pooling_layer=False).to(device).eval()
        self._sentence = lru_cache(maxsize=30_000)(self._embed)

    @torch.no_grad()
    def _embed(self, sentence: str) -> Tensor:
        tokens = self._tokenize(sentence, return_tensors="pt", truncation=True, max_length=MOST_WORDS + 2)
        return self._bert(**tokens.to(self._bert.device)).last_hidden_state[0, 1:-1].half().cpu()

    def __call__(self, texts: Sequence[str]) -> Tensor:
        """[texts, MOST_WORDS, WORD_SIZE], padded with zeros."""
        words = torch.zeros(len(texts), MOST_WORDS, WORD_SIZE)
        for n, text in enumerate(texts):
            sentences = re.split(r"(?<=[.!?])\s+", text.strip().lower())[:MOST_SENTENCES]
            embedded = torch.cat([self._sentence(sentence).float() for sentence in sentences])[:MOST_WORDS]
            words[n, : len(embedded)] = embedded
        return words
