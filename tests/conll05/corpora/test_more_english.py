"""The frame files' examples, FrameNet and the project's everyday sentences, and what keeps test data out of them."""

from conll05.core.roles import CORE, role_of
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import EVERYDAY, framenet, load_corpus
from conll05.corpora.frame_examples import read_examples
from conll05.corpora.leaks import HeldOutText, plain_words
from conll05.formats.inline import read_inline_frames

HELD_OUT = HeldOutText(
    [AnnotatedSentence("", ("The", "well-known", "cook", "-LRB-", "Ada", "-RRB-", "did", "not", "sell", "it", "."), ())]
)


def example(text, verb, arguments, name="", source=""):
    spans = "".join(f'<arg type="{role}" start="{start}" end="{end}"/>' for role, start, end in arguments)
    body = f'<text>{text}</text><propbank><rel relloc="{verb}"/>{spans}</propbank>'
    return f'<example name="{name}" src="{source}">{body}</example>'


def test_a_quotation_is_found_however_it_is_tokenised():
    assert HELD_OUT.is_quoted_in("So the WELL - KNOWN cook (Ada) did not.")
    assert not HELD_OUT.is_quoted_in("So the well-known cook (Ada) did.")


def test_frame_examples_keep_only_usable_predicates_that_quote_nothing():
    examples = [
        example(
            "*trace* Walk *-1 the dog on Monday", 1, [("ARG0", 0, 0), ("ARG1", 3, 4), ("ARGM-TMP", 5, 6)], "walk-v"
        ),
        example("Our walk was long", 1, [("ARG0", 0, 0)]),
        example("We walked home", 1, [("ARG0", 0, 0)], source="ontonotes nw/wsj/23/wsj_2300"),
        example("We walked far", 1, [("ARG0", 0, 0)], source="ula-masc1"),
        example("We walked off", 1, [("ARG0", 0, 7)]),
        example("The well known cook , Ada , did not walk", 9, [("ARG0", 0, 6)]),
    ]
    aliases = '<aliases><alias pos="v">walk</alias><alias pos="n">walk</alias></aliases>'
    file = f'<frameset><roleset id="walk.01">{aliases}{"".join(examples)}</roleset></frameset>'
    found = [it for split in read_examples({"walk": file.encode()}, HELD_OUT).values() for it in split]
    kept, noun = sorted(found, key=lambda it: it.frames[0].predicate.pos, reverse=True)
    assert (noun.words[1], noun.frames[0].predicate.pos) == ("walk", "noun")
    assert kept.words == ("Walk", "the", "dog", "on", "Monday")
    assert kept.frames[0].pieces() == [(0, 1, "V"), (1, 3, "A1"), (3, 5, "AM-TMP")]


def test_framenets_elements_become_roles():
    text = "Cooks who sing gladly today"
    elements = {"Cooks": "Speaker", "who": "Speaker", "gladly": "Depictive", "today": "Time"}

    def layer(name, labels):
        places = ((text.index(word), text.index(word) + len(word) - 1, label) for word, label in labels.items())
        cells = "".join(f'<label start="{start}" end="{end}" name="{label}"/>' for start, end, label in places)
        return f'<layer rank="1" name="{name}">{cells}</layer>'

    layers = layer("Target", {"sing": "Target"}) + layer("FE", elements)
    body = f"<text>{text}</text><annotationSet>{layers}</annotationSet>"
    sentences = f'<sentence ID="1">{body}</sentence><sentence ID="2" corpID="7">{body}</sentence>'
    file = f'<lexUnit xmlns="fn" name="sing.v" frame="Noise"><subCorpus>{sentences}</subCorpus></lexUnit>'
    (sentence,) = framenet.read_elements({"lu1": file.encode()}, HELD_OUT)
    table = {("sing", "Noise", "Speaker"): "A0", ("sing", "Noise", "Time"): "AM-TMP"}
    labels = [label for _, _, label in framenet.with_roles(sentence, table).frames[0].pieces()]
    assert labels == ["A0", "R-A0", "V", "?", "AM-TMP"]


def test_the_real_sources_quote_no_held_out_sentence(mirror):
    held_out = HeldOutText(
        sentence for name in ("wsj", "brown", "ewt", "ewt-dev", "dev") for sentence in load_corpus(name)
    )
    for name, least in (("examples-train", 9000), ("framenet", 40_000)):
        sentences = load_corpus(name)
        assert len(sentences) > least and not any(held_out.is_quoted_in(" ".join(s.words)) for s in sentences[::5])


def test_the_everyday_sets_are_apart_and_follow_the_frame_files(labeler):
    cases = {name: list(read_inline_frames(path)) for name, path in EVERYDAY.items()}
    train, dev, test = ({tuple(plain_words(case.text)) for case in found} for found in cases.values())
    assert len(dev) >= 400 and train.isdisjoint(dev | test) and dev.isdisjoint(test)
    roles = {
        name: sense["roles"] for senses in labeler.model.lexicon.rolesets.values() for name, sense in senses.items()
    }
    for case in (case for found in cases.values() for case in found):
        used = {role_of(label) for mark in case.arguments for label in mark.labels}
        assert used & CORE <= labeler.model.lexicon.roles(case.lemma) and case.verb.labels[0] in roles, case.text
