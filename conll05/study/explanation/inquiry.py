"""Put a sentence's explanation together, from what each stage of the labeler said of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from conll05._support.errors import InputError
from conll05.core.frames import Frame, Sentence
from conll05.core.roles import AGENT, MEANINGS, PATIENT, REFERENCE, VERB, split_label
from conll05.core.schemes import pos_of_entry
from conll05.core.tree import Tree
from conll05.events.in_order import with_answers
from conll05.formats.records import to_json
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.pooling import Vote, pool
from conll05.models.baseline import baseline_frames
from conll05.models.named_predicates import Verbs
from conll05.models.role_model import RoleModel
from conll05.pipeline import Labeler
from conll05.stages import as_written
from conll05.study.explanation.candidates import describe_candidates, pruned_phrases
from conll05.study.explanation.happening import describe_happening
from conll05.study.explanation.predicates import why_a_frame
from conll05.study.explanation.pronouns import ContextReader, InContext
from conll05.study.explanation.properties import describe_properties
from conll05.study.explanation.records import Ballot, EventEvidence, Explanation, Node, Outcome, Pruned, Survey, Verb
from conll05.study.explanation.reranking import describe_reranking
from conll05.study.explanation.steps import describe_steps, net_changes, states_of
from conll05.study.explanation.trace import Judgement, Trace, judge, relaxed
from conll05.study.explanation.verdicts import describe_phrases
from conll05.study.explanation.wording import let_through

LONGEST = 120  # tokens: an explanation grows with the cube of the length
_WITH_FRAMES = {
    "verb": "main verbs",
    "noun": "nouns that name an event or a relation",
    "adjective": "adjectives that name a state",
    "all": "main verbs, and nouns and adjectives that name an event or a state,",
}
_USUAL_MEANINGS = {AGENT: "usually the doer", PATIENT: "usually the thing affected"}


def check_member(model: RoleModel, member: int) -> None:
    if not 0 <= member < len(model.members):
        raise InputError(f"the model has no member {member + 1}; its recipe has {len(model.members)}")


def check_length(sentence: Sentence) -> None:
    if (length := len(sentence.tokens)) > LONGEST:
        raise InputError(f"a sentence of {length} tokens is too long to explain; the limit is {LONGEST}, so split it")


def unexplained(sentence: Sentence, note: str) -> Explanation:
    """For a sentence that `label` leaves as it is."""
    return Explanation(text=sentence.text, tokens=sentence.tokens, tree=None, nodes=[], predicates=[], note=note)


class Inquiry:
    """One sentence, parsed once, and labelled under any choice of the model's constraints.

    Of several members and parses, it follows the candidates of one member in the best parse. The rest show as votes.
    Without a `context`, the sentence is a document of its own.
    """

    def __init__(
        self,
        labeler: Labeler,
        sentence: Sentence,
        verbs: Verbs = None,
        member: int = 0,
        context: InContext | None = None,
    ) -> None:
        if labeler.system != "learned":
            raise InputError("the six rules have no stages to explain; load the learned system, which shows them too")
        check_length(sentence)
        check_member(labeler.model, member)
        self.labeler, self.sentence, self.member = labeler, sentence, member
        if context is None:
            reader = ContextReader(labeler)
            reader.add(sentence, verbs)
            context = reader.latest()
        self._context, self._labelled = context, context.labelled
        self._judgements: dict[int, list[Judgement]] = {}  # by verb; no constraint bears on them
        self._usual_traces, self._usual_frames = self._run(())

    def _run(self, off: Collection[str]) -> tuple[list[Trace], Sequence[Frame]]:
        """Return each verb's trace without these constraints, and its frame as `label` would give it."""
        model, decisions, draft = self.labeler.model, self._labelled.decisions, self._labelled.draft
        if off:
            model = relaxed(model, off)
            (decisions,) = model.decide(self._labelled.parsed)
            draft = self._labelled.draft_of(decisions)
        traces = []
        for number, decision in enumerate(decisions):
            followed = next(scores for scores in decision.scores if scores.member is model.members[self.member])
            if number not in self._judgements:
                self._judgements[number] = judge(followed)
            traces.append(Trace(model, self.sentence, followed, self._judgements[number], decision))
        answers = self._context.answers
        return traces, (with_answers(draft, answers) if answers else draft.sentence).frames

    def _outcome(self, trace: Trace, frame: Frame) -> Outcome:
        lead_in = self.sentence.lead_in if frame.predicate.index in self._labelled.finished else None
        return _outcome(trace, frame, describe_happening(self.labeler.factuality, trace, frame, lead_in))

    def _verb(self, trace: Trace, frame: Frame, survey: Survey) -> Verb:
        model = self.labeler.properties
        return {
            **self._outcome(trace, frame),
            **survey,
            "proto_roles": list(describe_properties(model, trace.decision, frame)) if model else [],
            "why_a_frame": why_a_frame(trace, self._labelled.has_named_predicates),
        }

    def outcomes(self, off: Collection[str], verbs: Collection[int]) -> dict[int, Outcome]:
        """What becomes of some verbs, by their numbers, without some constraints."""
        traces, frames = self._run(off)
        return {number: self._outcome(traces[number], frames[number]) for number in verbs}

    def constraints_at_stake(self) -> list[list[str]]:
        """For each verb, the constraints that some choice of its options would break. No other can matter."""
        traces, at_stake = self._usual_traces, []
        for trace in traces:
            everything = pool([Vote(1.0, scores.local) for scores in trace.decision.scores])
            problem = trace.decision.problem.with_options(everything)
            rows = {name: CONSTRAINTS[name](problem) for name in trace.model.recipe.constraints}
            at_stake.append([name for name in rows if any(len(row.members) > row.limit for row in rows[name])])
        # Where a parse is chosen, what happens to one verb may change the choice for the others.
        if any(len(trace.decision.scores) > len(trace.decision.votes) for trace in traces):
            return [sorted(set().union(*at_stake)) for _ in traces]
        return at_stake

    def explanation(self) -> Explanation:
        """With every constraint on."""
        if not self._labelled.parsed:
            note = "It is not in English, and only English is labelled." if self.sentence.tokens else "It is empty."
            return unexplained(self.sentence, note)
        traces, (parsed,) = self._usual_traces, self._labelled.parsed
        tree = traces[0].followed.target.parse.tree if traces else parsed.best_tree
        numbers = {node: number for number, node in enumerate(tree.nodes())}
        true_verbs = {index: entry for index, entry in parsed.predicates.items() if pos_of_entry(entry) == "verb"}
        by_rules = {frame.predicate.index: frame for frame in baseline_frames(parsed.shallow_tree(), true_verbs)}
        verbs = [
            self._verb(trace, frame, _survey(trace, by_rules.get(frame.predicate.index), numbers))
            for trace, frame in zip(traces, self._usual_frames, strict=True)
        ]
        nodes = []
        for node in numbers:
            parent = numbers[node.parent] if node.parent else None
            nodes.append(Node(label=node.label, start=node.start, end=node.end, parent=parent, leaf=not node.children))
        text, tokens, brackets = self.sentence.text, self.sentence.tokens, as_written(parsed.best_tree, self.sentence)
        note, pronouns = _note(traces, self.labeler.pos), list(self._context.pronouns)
        return Explanation(
            text=text, tokens=tokens, tree=brackets, nodes=nodes, predicates=verbs, note=note, pronouns=pronouns
        )


def explain(labeler: Labeler, sentence: Sentence, verbs: Verbs = None, member: int = 0) -> Explanation:
    """Explain a tokenised sentence, such as one that the labeler returned.

    `verbs` has the predicates' positions and lemmas, in place of finding them. `member` counts the recipe's from 0.
    """
    return Inquiry(labeler, sentence, verbs, member).explanation()


def _note(traces: list[Trace], pos: str) -> str:
    if not traces:
        return f"No predicates. Only {_WITH_FRAMES[pos]} get frames, and none was found here."
    trace = traces[0]
    if len(trace.decision.scores) == 1:
        return ""
    return (
        f"Up to “Combining”, this follows {trace.voter(trace.followed)}, one of {len(trace.decision.scores)} opinions."
    )


def _ballots(trace: Trace) -> Iterator[Ballot]:
    for scores in trace.decision.scores:
        options = trace.pieces(sorted(scores.vote.options))
        yield Ballot(voter=trace.voter(scores), share=trace.share(scores), options=options)


def _meaning(trace: Trace, label: str) -> str:
    prefix, role = split_label(label)
    roles = trace.model.lexicon.roleset(trace.decision.target.entry, trace.decision.roleset)["roles"]
    meaning = roles.get(role) or MEANINGS.get(role) or _USUAL_MEANINGS.get(role, "not defined for this sense")
    if prefix == REFERENCE:
        return f"refers to the {role}"
    return f"the rest of the {trace.pos if role == VERB else role}" if prefix else meaning


def _survey(trace: Trace, by_rules: Frame | None, numbers: Mapping[Tree, int]) -> Survey:
    pieces = by_rules.pieces() if by_rules else []
    return Survey(
        candidates=list(describe_candidates(trace, numbers)),
        pruned=[
            Pruned(node=numbers[node], type=node.label, text=trace.text((node.start, node.end)))
            for node in pruned_phrases(trace)
        ],
        baseline=[{"span": (start, end), "label": label} for start, end, label in pieces if label != VERB],
    )


def _outcome(trace: Trace, frame: Frame, happening: EventEvidence) -> Outcome:
    reranking = describe_reranking(trace)
    states = states_of(trace, reranking)
    steps = describe_steps(trace, states)
    phrases = list(describe_phrases(trace, states, steps))
    labels = {standing["label"] for phrase in phrases for standing in phrase["trail"]}
    (record,) = to_json(Sentence("", frames=(frame,)))["frames"]
    return Outcome(
        predicate=record["predicate"],
        arguments=record["arguments"],
        meanings={label: _meaning(trace, label) for label in sorted(filter(None, labels))},
        steps=steps,
        phrases=phrases,
        reranking=reranking,
        votes=list(_ballots(trace)) if len(trace.decision.scores) > 1 else [],
        before=trace.pieces(trace.over_threshold(trace.followed.local)),
        after=trace.pieces(trace.decision.chosen),
        changes=net_changes([step for step in steps if step["stage"] != "classification"]),
        let_through=let_through(trace),
        happening=happening,
    )
