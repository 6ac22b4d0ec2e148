"""The re-ranker's list of whole frames: what listing them does, and then what its weights do."""

from collections import Counter
from collections.abc import Collection

from conll05.inference.nbest import RankedFrame
from conll05.inference.problem import Option
from conll05.models.choice import normalised
from conll05.models.reranker import PredicateContext, Reranker, frame_features, marginals
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.records import Evidence, ListedFrame, Reranking, Total
from conll05.study.explanation.trace import Trace

LOCAL_SCORE = "local_score"  # the name under which the local model's log-odds contribute


def reranker_of(trace: Trace) -> Reranker | None:
    """Only the first member's frames are re-ranked."""
    return trace.model.reranker if trace.followed.member is trace.model.members[0] else None


def after_listing(trace: Trace, reranker: Reranker, constraints: Collection[str]) -> list[Option]:
    """The options' probabilities over the list, before the re-ranker has its say. The constraints act here first."""
    local = trace.followed.local
    frames = reranker.nbest(trace.followed.target, local, constraints)
    return marginals(local, frames, normalised([frame.log_odds for frame in frames])) if frames else local


def after_reranking(trace: Trace, reranker: Reranker, constraints: Collection[str]) -> list[Option]:
    (options,) = reranker.rescore([trace.followed.target], [trace.followed.local], constraints)
    return options


def _lead(winner: ListedFrame, rival: ListedFrame) -> Evidence:
    """The features that both frames have cancel out."""
    weights: dict[str, float] = {}
    for frame, sign in ((winner, 1), (rival, -1)):
        for item in frame["contributions"]:
            weights[item["feature"]] = weights.get(item["feature"], 0.0) + sign * item["weight"]
    contributions = largest_first((feature, weight) for feature, weight in weights.items() if weight)
    score = winner["score"] - rival["score"]
    return Evidence(probability=winner["probability"], score=score, contributions=contributions, note="")


def describe_reranking(trace: Trace) -> Reranking | None:
    """None if there is no re-ranker, or if no frame was listed."""
    reranker, target = reranker_of(trace), trace.followed.target
    if not reranker or not (frames := reranker.nbest(target, trace.followed.local, trace.model.recipe.constraints)):
        return None
    verb, position = PredicateContext.of(target), target.index
    (scores,) = reranker.scores([frames], [target])
    before, after = normalised([frame.log_odds for frame in frames]), normalised(scores)
    listed = []
    for number, frame in enumerate(frames):
        counts = Counter(frame_features(verb, position, frame.options))
        weights = [(name, count * reranker.weights[name]) for name, count in counts.items() if name in reranker.weights]
        listed.append(
            ListedFrame(
                pieces=trace.pieces(frame.options),
                local_probability=before[number],
                probability=after[number],
                score=scores[number],
                contributions=largest_first([(LOCAL_SCORE, reranker.trust * frame.log_odds), *weights]),
            )
        )
    kept = trace.over_threshold(options := trace.followed.vote.options)
    totals = [
        Total(**piece, frames=[number for number, it in enumerate(frames) if _has(it, option)], kept=option in kept)
        for option, piece in zip(options, trace.pieces(options), strict=True)
    ]
    found = Reranking(frames=listed, totals=totals, winner=None, rival=None, lead=None)
    best, *others = sorted(range(len(frames)), key=lambda number: -scores[number])
    if {option.piece for option in frames[best].options} == {option.piece for option in trace.decision.chosen}:
        found["winner"] = best
        if others:
            found["rival"] = rival = 0 if best else others[0]
            found["lead"] = _lead(listed[best], listed[rival])
    return found


def _has(frame: RankedFrame, option: Option) -> bool:
    return any(own.piece == option.piece for own in frame.options)
