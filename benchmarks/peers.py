"""Speed against BERT and spaCy, on the same sentences and the same core. Usage: python benchmarks/peers.py

It needs the neural and spacy extras, and spaCy's en_core_web_sm. Each system starts from raw text, once it is loaded
and has been run on a few other sentences. It then labels fresh ones for at least ten seconds, and all take three turns.
"""

from functools import partial
from itertools import cycle
from random import Random
from statistics import median

import spacy
import torch
from measuring import raw_text, seconds
from tabulate import tabulate
from transformers import AutoModel, AutoTokenizer

import conll05
from conll05._support.batching import batches
from conll05.corpora import load_corpus

BERT = "google-bert/bert-base-uncased"
BERT_BATCH = 16
TURN, TURNS = 10, 3  # the least seconds in a turn, and how many each system has
BATCH = 256  # sentences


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


def turn(system, supply):
    """Return the sentences a second that a system keeps up for one turn."""
    done = taken = 0
    while taken < TURN:
        batch = next(supply)
        done, taken = done + len(batch), taken + seconds(partial(system, batch))
    return done / taken


if __name__ == "__main__":
    torch.set_num_threads(1)
    wsj = [*load_corpus("train-words"), *load_corpus("dev")]
    Random(0).shuffle(wsj)
    texts = dict(zip((sentence.name for sentence in wsj), raw_text(wsj), strict=True))
    tokenizer, encoder = AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT).eval()
    in_int8 = torch.ao.quantization.quantize_dynamic(encoder, {torch.nn.Linear}, dtype=torch.qint8)
    systems = {
        "conll05: parse, roles, senses and properties": partial(piped, conll05.load(), texts),
        "BERT-base, batched by length": partial(bert, tokenizer, encoder),
        "the same, with int8 weights": partial(bert, tokenizer, in_int8),
        "spaCy's en_core_web_sm, which gives no roles": partial(piped, spacy.load("en_core_web_sm"), texts),
    }
    supplies = {name: cycle(batches(wsj[20:], BATCH)) for name in systems}
    for system in systems.values():
        system(wsj[:20])
    turns = [[turn(system, supplies[name]) for name, system in systems.items()] for _ in range(TURNS)]
    speeds = [median(own) for own in zip(*turns, strict=True)]
    rows = [(name, speed, speeds[0] / speed) for name, speed in zip(systems, speeds, strict=True)]
    print(tabulate(rows, ["System", "Sentences a second", "conll05 is this many times as fast"], "pipe", ".1f"))
