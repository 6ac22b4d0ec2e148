"""Speed against BERT and spaCy, on the same sentences and the same core. Usage: python benchmarks/peers.py

It needs the neural and spacy extras, and spaCy's en_core_web_sm. Each system starts from raw text, once it is loaded
and has been run on a few other sentences.
"""

from functools import partial

import spacy
import torch
from measuring import raw_text, seconds
from tabulate import tabulate
from transformers import AutoModel, AutoTokenizer

import conll05
from conll05._support.loops import batches
from conll05.corpora import load_corpus

BERT = "google-bert/bert-base-uncased"
BERT_BATCH = 16
SAMPLE = 12  # every twelfth sentence of the WSJ test set


def bert(tokenizer, encoder, sentences):
    """The encoder alone, with a pass for each predicate: the least that the usual BERT labeler costs."""
    verbs = [[sentence.words[frame.predicate.index] for frame in sentence.frames] for sentence in sentences]
    passes = [tokenizer(text, verb) for text, found in zip(raw_text(sentences), verbs, strict=True) for verb in found]
    passes.sort(key=lambda encoded: len(encoded["input_ids"]))  # so that little is padding
    with torch.inference_mode():
        for batch in batches(passes, BERT_BATCH):
            encoder(**tokenizer.pad(batch, return_tensors="pt"))


def piped(system, texts, sentences):
    return list(system.pipe(texts[sentence.name] for sentence in sentences))


if __name__ == "__main__":
    torch.set_num_threads(1)
    wsj = load_corpus("wsj")
    sample, others = wsj[::SAMPLE], wsj[1::SAMPLE]
    texts = dict(zip((sentence.name for sentence in wsj), raw_text(wsj), strict=True))
    tokenizer, encoder = AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT).eval()
    in_int8 = torch.ao.quantization.quantize_dynamic(encoder, {torch.nn.Linear}, dtype=torch.qint8)
    systems = {
        "conll05: parse, roles, senses and properties": partial(piped, conll05.load(), texts),
        "BERT-base, batched by length": partial(bert, tokenizer, encoder),
        "the same, with int8 weights": partial(bert, tokenizer, in_int8),
        "spaCy's en_core_web_sm, which gives no roles": partial(piped, spacy.load("en_core_web_sm"), texts),
    }
    times = {}
    for name, system in systems.items():
        system(others[:20])
        times[name] = seconds(partial(system, sample))
    ours, *_ = times.values()
    rows = [(name, len(sample) / taken, taken / ours) for name, taken in times.items()]
    print(tabulate(rows, ["System", "Sentences a second", "conll05 is this many times as fast"], "pipe", ".1f"))
