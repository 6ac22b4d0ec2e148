from conll05.corpora import load_corpus
from conll05.evaluation import ModelFile, evaluate, evaluate_file


def test_workers_give_what_one_process_gives(labeler, tiny, monkeypatch):
    monkeypatch.setattr("conll05.evaluation.BATCH", 7)
    sentences = load_corpus(tiny.test)
    assert evaluate_file(ModelFile(), sentences, jobs=2) == evaluate(labeler.model, sentences)
