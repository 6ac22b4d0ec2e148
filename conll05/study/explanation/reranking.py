"""The re-ranker's list of whole frames: what listing them does, and then what its weights do."""

from collections import Counter
from collections.abc import Collection, Sequence

from conll05.inference.nbest import RankedFrame
from conll05.inference.problem import Option
from conll05.models.choice import normalised
from conll05.models.reranker import PredicateContext, Reranker, frame_features, marginals
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.records import Evidence, ListedFrame, Reranking, RuledOut, Total
from conll05.study.explanation.trace import Trace
from conll05.study.explanation.wording import breaches

LOCAL_SCORE = "local_score"  # the name under which the local model's log-odds contribute


def reranker_of(trace: Trace) -> Reranker | None:
    """Return the re-ranker of the model that is followed, if it has one: only the first member is re-ranked."""
    return trace.model.reranker if trace.followed.member is trace.model.members[0] else None


def after_listing(trace: Trace, reranker: Reranker, constraints: Collection[str]) -> list[Option]:
    """Return the options' probabilities over the list, before the re-ranker has its say.

    The constraints act here first.
    """
    local = trace.followed.local
    frames = reranker.nbest(trace.followed.target, local, constraints)
    return marginals(local, frames, normalised([frame.log_odds for frame in frames])) if frames else local


def after_reranking(trace: Trace, reranker: Reranker, constraints: Collection[str]) -> list[Option]:
    (options,) = reranker.rescore([trace.followed.target], [trace.followed.local], constraints)
    return options


def _lead(winner: ListedFrame, rival: ListedFrame) -> Evidence:
    """Return the weights behind one frame's lead over another. The features that both have cancel out."""
    weights: dict[str, float] = {}
    for frame, sign in ((winner, 1), (rival, -1)):
        for item in frame["contributions"]:
            weights[item["feature"]] = weights.get(item["feature"], 0.0) + sign * item["weight"]
    contributions = largest_first((feature, weight) for feature, weight in weights.items() if weight)
    score = winner["score"] - rival["score"]
    return Evidence(probability=winner["probability"], score=score, contributions=contributions, note="")


def _has(frame: RankedFrame, option: Option) -> bool:
    return any(own.piece == option.piece for own in frame.options)


def _totals(trace: Trace, frames: Sequence[RankedFrame]) -> list[Total]:
    """Return each option's probability after re-ranking, with the listed frames that it is the total of."""
    options = trace.followed.vote.options
    kept = trace.over_threshold(options)
    totals = []
    for option, piece in zip(options, trace.pieces(options), strict=True):
        having = [number for number, frame in enumerate(frames) if _has(frame, option)]
        totals.append(Total(**piece, frames=having, needed=trace.threshold, kept=option in kept))
    return totals


def _ruled_out(trace: Trace, reranker: Reranker) -> list[RuledOut]:
    """Return the frames that the constraints kept off the list."""
    ruled_out = []
    for rank, frame in enumerate(reranker.nbest(trace.followed.target, trace.followed.local, ()), 1):
        if broken := breaches(trace, frame.options, trace.model.recipe.constraints):
            ruled_out.append(RuledOut(rank=rank, pieces=trace.pieces(sorted(frame.options)), breaches=broken))
    return ruled_out


def describe_reranking(trace: Trace) -> Reranking | None:
    """Return the listed frames and why the best won; None if there is no re-ranker, or no frame was listed."""
    reranker, target = reranker_of(trace), trace.followed.target
    if not reranker:
        return None
    frames = reranker.nbest(target, trace.followed.local, trace.model.recipe.constraints)
    if not frames:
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
    ruled_out, totals = _ruled_out(trace, reranker), _totals(trace, frames)
    found = Reranking(frames=listed, ruled_out=ruled_out, totals=totals, winner=None, rival=None, lead=None)
    best, *others = sorted(range(len(frames)), key=lambda number: -scores[number])
    if {option.piece for option in frames[best].options} == {option.piece for option in trace.decision.chosen}:
        found["winner"] = best
        if others:
            rival = others[0] if best == 0 else 0  # the local model's favourite, unless that is the winner
            found["rival"] = rival
            found["lead"] = _lead(listed[best], listed[rival])
    return found
