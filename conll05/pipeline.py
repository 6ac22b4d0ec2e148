"""From text to frames: the labeler that `conll05.load()` returns.

text → tokens      text/
     → parses      parsers/syntax.py
     → predicates  models/predicates.py
     → decisions   models/role_model.py
     → properties  models/protoroles/classic/model.py
     → frames      models/decision.py
     → events      features/clauses.py, models/factuality.py, models/participants.py
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf

from conll05._support.errors import InputError, check_choice
from conll05._support.files import StrPath
from conll05._support.limits import MAX_TOKENS
from conll05._support.loops import Notices, batches
from conll05._support.settings import several
from conll05.core.frames import Frame, Predicate, Sentence, sentence_from_tokens
from conll05.core.schemes import CLASSIC, entry_of, pos_of_entry, scheme_for
from conll05.core.sentences import AnnotatedSentence, ParsedSentence
from conll05.core.spelling import escape
from conll05.core.tree import Tree, lacks_tags, read_tree, tags_in
from conll05.events.factuality import HAPPENED, FactualityModel
from conll05.events.lead_ins import finished_frames
from conll05.events.participants import agent_and_patient
from conll05.features.clauses import clause_of
from conll05.features.context import Target, targets_in
from conll05.features.selection import FeatureSet
from conll05.models.baseline import baseline_frames
from conll05.models.decision import Decision
from conll05.models.named_predicates import find_named
from conll05.models.predicates import with_lemmas
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.role_model import RoleModel
from conll05.parsers import PARSERS, get_parser
from conll05.parsers.base import with_words
from conll05.parsers.syntax import parse, source_names
from conll05.text.documents import Document, as_cell, each_document, sentences_in
from conll05.text.language import NOT_ENGLISH, is_foreign, is_passed_over
from conll05.text.lead_ins import completed_tokens

BATCH = 256  # sentences to label at once: enough to keep numpy busy
_SHORT = 50  # tokens
_ROOM = BATCH * _SHORT**2  # in a batch: candidates can grow with the square of a sentence's length
Verbs = Mapping[int, str] | None  # a sentence's predicates and their entries (empty if unknown), or None to find them


class Labeler:
    """Call it on a string to get its sentences, or stream many documents through `pipe`."""

    def __init__(
        self,
        model: StrPath | RoleModel | None = None,
        parser: str = "builtin",
        properties: StrPath | PropertyModel | bool = True,
        features: Iterable[StrPath] = (),
        system: str = "learned",
        pos: str = "verb",
        scheme: str | None = None,
    ) -> None:
        check_choice("system", system, ("learned", "baseline"))
        for name in source_names(parser):
            check_choice("parser", name.partition(":")[0], PARSERS)
            if name != "builtin":  # a missing extra is reported now; the built-in parser waits until it is needed
                get_parser(name)
        custom = FeatureSet(features)
        self.parser, self.system, self.pos = parser, system, pos
        if system == "baseline" and scheme_for(scheme, pos) != CLASSIC:
            raise InputError("the baseline has only 2005's verbs and roles; leave out pos and scheme")
        self.model = model if isinstance(model, RoleModel) else RoleModel.load(model, custom, scheme_for(scheme, pos))
        self.model.check_knows(pos, scheme)
        self.factuality = FactualityModel.load()
        self.properties: PropertyModel | None = None
        if properties and system == "learned":
            path = None if properties is True else properties
            self.properties = path if isinstance(path, PropertyModel) else PropertyModel.load(path, custom)

    def __call__(self, document: Document, predicates: Iterable[int | str] | None = None) -> list[Sentence]:
        """Label a string, a list of tokens or an nltk.Tree.

        `predicates` names the verbs, in place of finding them: by word or lemma, or by position among all the tokens.
        """
        notices = Notices()
        sentences = sentences_in(document, notices)
        named = None if predicates is None else self._named_verbs(sentences, several(predicates))
        labelled = self.label(sentences, named)
        notices.say_if(any(map(is_passed_over, labelled)), NOT_ENGLISH)
        return labelled

    def pipe(self, documents: Iterable[Document], batch_size: int = BATCH) -> Iterator[list[Sentence]]:
        """Yield what calling the labeler on each document would give. This is faster, and holds a batch at a time."""
        return self._labelled(batches(each_document(documents), batch_size))

    def _labelled(self, batches_of_documents: Iterable[list[Document]]) -> Iterator[list[Sentence]]:
        notices = Notices()
        for batch in batches_of_documents:
            groups = [sentences_in(as_cell(document), notices) for document in batch]
            labelled = self.label([sentence for group in groups for sentence in group])
            notices.say_if(any(map(is_passed_over, labelled)), NOT_ENGLISH)
            in_order = iter(labelled)
            yield from (list(islice(in_order, len(group))) for group in groups)

    def label(self, sentences: Sequence[Sentence], named: Sequence[Verbs] | None = None) -> list[Sentence]:
        """Label tokenised sentences. One that is over the limit keeps its place, with an `error` and no frames.

        One that is not English is left as it is. The caller gives the warning, since it may have many batches.
        """
        results = list(map(_within_limit, sentences))
        for numbers in _batches_by_length(results):
            batch = [results[number] for number in numbers]
            labelled = self._label_batch(batch, [named[number] if named else None for number in numbers])
            for number, sentence in zip(numbers, labelled, strict=True):
                results[number] = sentence
        return results

    def _label_batch(self, sentences: Sequence[Sentence], named: Sequence[Verbs]) -> list[Sentence]:
        """If memory runs out, try the sentences one at a time, so that only the one at fault fails."""
        with suppress(MemoryError):
            parsed = self.parse(sentences, named)
            labelled = self.label_parsed(sentences, parsed)
            for parses in parsed:
                parses.discard()
            return labelled
        if len(sentences) == 1:
            return [replace(sentences[0], frames=(), error="there is not enough memory for the sentence; split it")]
        return [self._label_batch([sentence], [verbs])[0] for sentence, verbs in zip(sentences, named, strict=True)]

    def parse(self, sentences: Sequence[Sentence], named: Sequence[Verbs]) -> list[ParsedSentence]:
        """Parse the sentences that have no tree, and find the predicates of those that name none."""
        # "paint the walls" is sure to have a verb only when it is read after "The tenant must not".
        named = [
            {index: entry_of(frame) for index, frame in frames.items()} if frames and verbs is None else verbs
            for verbs, frames in zip(named, self.after_lead_ins(sentences), strict=True)
        ]
        unlabelled = [
            self.model.with_likely_verbs(sentence) if verbs is None else sentence
            for sentence, verbs in zip(map(_unlabelled, sentences, named), named, strict=True)
        ]
        parses = parse(unlabelled, self.parser, prefer="given", cache=False)
        return [
            self.model.with_predicates(parsed, self.pos) if given is None else with_lemmas(parsed, self.model.lexicon)
            for parsed, given in zip(parses, named, strict=True)
        ]

    def label_parsed(self, sentences: Sequence[Sentence], parsed: Sequence[ParsedSentence]) -> list[Sentence]:
        """Return the sentences with their trees and frames. The parses are left as they are."""
        if self.system == "baseline":
            targets = [targets_in(parses, parses.best_tree, self.model.lexicon) for parses in parsed]
            found = self._with_events(sentences, targets, _baseline_frames(sentences, parsed))
        else:
            found = self.frames_of(sentences, self.model.decide(parsed))
        return [
            replace(sentence, tree=as_written(parses.best_tree, sentence), frames=tuple(frames))
            for sentence, parses, frames in zip(sentences, parsed, found, strict=True)
        ]

    def frames_of(self, sentences: Sequence[Sentence], by_sentence: Sequence[Sequence[Decision]]) -> list[list[Frame]]:
        """Return the model's decisions as users get them: with their text, proto-role properties and events."""
        everything = [decision for decisions in by_sentence for decision in decisions]
        properties = iter(self.properties.of_decisions(everything) if self.properties else ())
        frames = [
            [decision.frame(sentence, next(properties, None)) for decision in decisions]
            for sentence, decisions in zip(sentences, by_sentence, strict=True)
        ]
        return self._with_events(sentences, [[it.target for it in decisions] for decisions in by_sentence], frames)

    def _with_events(
        self, sentences: Sequence[Sentence], targets: Sequence[Sequence[Target]], frames: Sequence[Sequence[Frame]]
    ) -> list[list[Frame]]:
        """Give each sentence's frames their events: whether each happened, who did it, and to whom."""
        clauses = [clause_of(target) for its_targets in targets for target in its_targets]
        judged = zip(clauses, self.factuality.probabilities(clauses).tolist(), strict=True)

        def with_event(target: Target, frame: Frame, sentence: Sentence, finished: Mapping[int, Frame]) -> Frame:
            clause, factuality = next(judged)
            if target.index in finished:
                return replace(frame, **finished[target.index].event())
            agent, patient = agent_and_patient(target, frame.arguments, sentence.tokens)
            return Frame(
                frame.predicate,
                frame.arguments,
                negated=clause.negation is not None,
                modal=" | ".join(clause.modals),
                status=clause.status,
                factuality=factuality,
                happened=factuality > HAPPENED,
                agent=agent,
                patient=patient,
            )

        return [
            [with_event(*pair, sentence, finished) for pair in zip(its_targets, its_frames, strict=True)]
            for sentence, finished, its_targets, its_frames in zip(
                sentences, self.after_lead_ins(sentences), targets, frames, strict=True
            )
        ]

    def after_lead_ins(self, sentences: Sequence[Sentence]) -> list[dict[int, Frame]]:
        """Return, for each item of a list that finishes its lead-in's clause, its verbs' frames in the whole."""
        wholes = iter(self.label([sentence_from_tokens(completed_tokens(it)) for it in sentences if it.lead_in]))
        return [finished_frames(it, next(wholes), self.model.lexicon) if it.lead_in else {} for it in sentences]

    def _named_verbs(self, sentences: Sequence[Sentence], names: Sequence[int | str]) -> Sequence[Verbs]:
        """Return each sentence's predicates that the names pick out. Every name must pick one."""
        named = find_named(sentences, names, self.model.lexicon, self.pos)
        for name in (name.lower() if isinstance(name, str) else name for name in names):
            if name in named.not_verbs - named.found:
                remedy = "name a verb or, if it is one, give its position among the tokens"
                raise InputError(f"the predicate {name!r} is not a verb here, nor a word that `pos` takes in; {remedy}")
            if name not in named.found:
                tokens = sum(len(sentence.tokens) for sentence in sentences)
                raise InputError(f"the predicate {name!r} is not a word, lemma or position of the {tokens} tokens")
        return named.verbs


def _within_limit(sentence: Sentence) -> Sentence:
    if len(sentence.tokens) <= MAX_TOKENS or is_foreign(sentence.tokens):
        return sentence
    cause = f"the sentence has {len(sentence.tokens):,} tokens, and the limit is {MAX_TOKENS:,}; split it"
    return replace(sentence, tree=None, frames=(), error=cause)


def _batches_by_length(sentences: Sequence[Sentence]) -> Iterator[list[int]]:
    """Yield batches of the positions of the sentences that can be labelled. Long ones come fewer at a time."""
    batch: list[int] = []
    room = _ROOM
    for number, sentence in enumerate(sentences):
        if sentence.tokens and not sentence.error and not is_foreign(sentence.tokens):
            batch.append(number)
            room -= max(len(sentence.tokens), _SHORT) ** 2
            if room <= 0:
                yield batch
                batch, room = [], _ROOM
    if batch:
        yield batch


def _unlabelled(sentence: Sentence, verbs: Verbs) -> AnnotatedSentence:
    """Return a user's sentence as a corpus would have it, so that one function parses both."""
    frames = tuple(Frame(Predicate(index, entry, pos=pos_of_entry(entry))) for index, entry in (verbs or {}).items())
    return AnnotatedSentence("", sentence.tokens, frames, {"given": sentence.tree} if sentence.tree else {})


def as_written(tree: Tree, sentence: Sentence) -> str:
    """Return the tree in brackets, with the user's own words and not the Treebank's. A tagged tree of theirs stays."""
    if sentence.tree and not lacks_tags(tags_in(sentence.tree)):
        return sentence.tree
    words, brackets = list(map(escape, sentence.tokens)), str(tree)
    return brackets if words == tree.words() else str(with_words(read_tree(brackets, deepest=inf), words))


def _baseline_frames(sentences: Sequence[Sentence], parsed: Sequence[ParsedSentence]) -> list[list[Frame]]:
    return [
        [_with_text(frame, sentence) for frame in baseline_frames(parses.shallow_tree(), parses.predicates)]
        for sentence, parses in zip(sentences, parsed, strict=True)
    ]


def _with_text(frame: Frame, sentence: Sentence) -> Frame:
    """Give the six rules' spans their text and their heads. A chunk's head is its last word."""
    arguments = []
    for argument in frame.arguments:
        _, end = argument.spans[0]
        arguments.append(replace(argument, head=end - 1, text=sentence.text_of(argument.spans)))
    return replace(frame, arguments=tuple(arguments))
