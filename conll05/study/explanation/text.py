"""An explanation, drawn for the terminal: the answer, what each stage did, then each phrase and its features."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from conll05.formats.pretty import one_line
from conll05.models.local import PASS_MARK
from conll05.study.explanation import records
from conll05.study.explanation.glossary import Entry
from conll05.study.explanation.records import Candidate, Explanation, Piece, ProtoRoles, Verb, Verdict
from conll05.study.explanation.steps import TITLES
from conll05.study.explanation.verdicts import find_words, verdict_on
from conll05.study.explanation.wording import decimals_apart, in_a_line, percent, quoted

_WIDTH = 110
_FEATURES_IN_A_LINE = 2
_WORTH_SHOWING = 0.05
_RULED_OUT_SHOWN = 3


def weight_lines(contributions: Sequence[records.Contribution], shown: int, indent: int = 0) -> Iterator[str]:
    """Yield a line for each of the first `shown` weights, and one for the rest, so that they add up to the score."""
    rest = contributions[shown:]
    rows = [(item["weight"], one_line(item["feature"])) for item in contributions[:shown]]
    if rest:
        rows.append((sum(item["weight"] for item in rest), f"({len(rest)} more)"))
    for weight, name in rows:
        yield f"{'':{indent}}{weight:+7.2f}  {name}"


def _frame(pieces: Iterable[Piece]) -> str:
    return ", ".join(f"{piece['label']} {quoted(piece['text'])}" for piece in pieces) or "no arguments"


def _columns(rows: Sequence[Sequence[str]], indent: int) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return (" " * indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _evidence_lines(question: str, evidence: records.Evidence, shown: int, mark: float | None = None) -> Iterator[str]:
    heading = f"    {question} Probability {percent(evidence['probability'], mark)}"
    yield heading if evidence["score"] is None else f"{heading}, score {evidence['score']:+.2f}"
    yield from weight_lines(evidence["contributions"], shown, 4)
    if evidence["note"]:
        yield f"      {evidence['note']}"


def _candidate_lines(candidate: Candidate, shown: int) -> Iterator[str]:
    rows = [
        (
            row["name"],
            one_line(row["value"] or "–"),
            row["meaning"] + ("" if row["used"] else " (unused by this model)"),
        )
        for row in candidate["textbook"]
    ]
    yield from _columns(rows, 4)
    if evidence := candidate["identification"]:
        yield from _evidence_lines("Identification: an argument?", evidence, shown, PASS_MARK)
    if evidence := candidate["classification"]:
        question = f"Classification: {evidence['label']}, rather than {evidence['rival']}?"
        yield from _evidence_lines(question, evidence, shown)


def _property_lines(argument: ProtoRoles, shown: int) -> Iterator[str]:
    """Yield a line for each property, the likeliest first, with the features that weigh most."""
    scores = {"Proto-Agent": argument["proto_agent"], "Proto-Patient": argument["proto_patient"]}
    known = "".join(f"; {name} {score:.2f}" for name, score in scores.items() if score is not None)
    yield f"    Proto-role properties, each with its threshold and strongest features{known}"
    rows = []
    for found in sorted(argument["properties"], key=lambda found: -found["probability"]):
        strongest = found["contributions"][: min(shown, _FEATURES_IN_A_LINE)]
        features = ", ".join(f"{item['weight']:+.2f} {one_line(item['feature'])}" for item in strongest)
        answer, sign = ("yes", "≥") if found["decision"] else ("no", "<")
        chance, threshold = found["probability"], found["threshold"]
        decimals = decimals_apart(chance, threshold, 2)
        rows.append((found["name"], answer, f"{chance:.{decimals}f} {sign} {threshold:.{decimals}f}", features))
    yield from _columns(rows, 6)


def _trail(verdict: Verdict) -> str:
    """Return a phrase's role after each stage that moved it: "classification A0 61.0% → re-ranking A0 88.0%"."""
    moves = []
    previous = ""
    for standing in verdict["trail"]:
        if not standing["label"]:
            continue
        role = f"{standing['label']} {percent(standing['probability'], standing['needed'])}"
        if role != previous:
            moves.append(f"{TITLES[standing['stage']].lower()} {role}")
        previous = role
    return " → ".join(moves)


def _phrase_lines(verb: Verb, verdict: Verdict, shown: int) -> Iterator[str]:
    """Yield all that is known of one phrase."""
    words = quoted(verdict["text"])
    yield f"\n  Why is {words} {verdict['label']}?" if verdict["label"] else f"\n  Why not {words}?"
    yield f"    {verdict['reason']}"
    for candidate in verb["candidates"]:
        if tuple(candidate["span"]) == verdict["span"]:
            yield from _candidate_lines(candidate, shown)
    if trail := _trail(verdict):
        yield f"    After {trail}"
    for argument in verb["proto_roles"]:
        if argument["span"] == verdict["span"]:
            yield from _property_lines(argument, shown)


def _ruled_out_lines(frames: Sequence[records.RuledOut]) -> Iterator[str]:
    for frame in frames[:_RULED_OUT_SHOWN]:
        yield f"Ruled out {_frame(frame['pieces'])}: {in_a_line(frame['breaches'])}."
    if rest := frames[_RULED_OUT_SHOWN:]:
        yield f"Ruled out {len(rest)} more."


def _event_lines(happening: records.EventEvidence) -> Iterator[str]:
    """Yield the event as `label` reports it, and what the sentence says of it."""
    event = happening["event"]
    fields = []
    for name in ("agent", "patient"):
        named, referent = event[name], event[f"{name}_referent"]
        fields.append(f"{name} {quoted(named) if named else 'none'}")
        if referent and referent != named:
            fields[-1] += f" (referent {quoted(referent)})"
    fields += [f"{name} {quoted(event[name])}" for name in ("status", "governor", "source") if event[name]]
    yield f"\n  Event: {', '.join(fields)}"
    yield f"    {happening['summary']}"
    counts = "counts" if event["happened"] else "does not count"
    yield f"    It {counts} as having happened. The chance that it did happen is {percent(event['factuality'])}."


def _step_lines(verb: Verb) -> Iterator[str]:
    width = max(len(step["title"]) for step in verb["steps"])
    for step in verb["steps"]:
        details = step["details"] + [
            f"{quoted(change['text'])}: {change['before'] or 'no role'} → {change['after'] or 'no role'}, "
            f"because {change['reason']}"
            for change in step["changes"]
        ]
        if step["stage"] == "reranking" and verb["reranking"]:
            details = [*_ruled_out_lines(verb["reranking"]["ruled_out"]), *details]
        if step["stage"] == "combination":
            for vote in verb["votes"]:
                likely = [piece for piece in vote["options"] if piece["probability"] > 0.5]
                details.append(f"{vote['voter']}, with {vote['share']:.0%} of the say, is surest of {_frame(likely)}")
        yield f"    {step['title']:<{width}}  {step['summary']}"
        yield from (f"    {'':{width}}    {detail}" for detail in details)


def _reranking_lines(verb: Verb, shown: int) -> Iterator[str]:
    if not (reranking := verb["reranking"]) or len(reranking["frames"]) < 2:
        return
    yield "\n  Why this frame, as a whole? Each role’s probability is the total of the listed frames that have it."
    rows = []
    for total in reranking["totals"]:
        if total["probability"] > _WORTH_SHOWING:
            outcome = "passes" if total["kept"] else ""
            rows.append(
                (total["label"], quoted(total["text"]), percent(total["probability"], total["needed"]), outcome)
            )
    yield from _columns(rows, 4)
    winner, rival, lead = reranking["winner"], reranking["rival"], reranking["lead"]
    if winner is None or rival is None or lead is None:
        yield "    The answer comes from these totals, and is not the best single frame."
        return
    for number in (winner, rival):
        frame = reranking["frames"][number]
        chances = f"{percent(frame['local_probability'])} → {percent(frame['probability'])}"
        yield f"    Frame {number + 1}, {chances}: {_frame(frame['pieces'])}"
    yield from _evidence_lines(f"Re-ranking: frame {winner + 1}, rather than frame {rival + 1}?", lead, shown)


def _dropped_lines(verb: Verb) -> Iterator[str]:
    """Yield a line for each candidate that got no role, and one for all that were pruned."""
    dropped = [verdict for verdict in verb["phrases"] if verdict["trail"] and not verdict["label"]]
    if dropped or verb["pruned"]:
        yield "\n  Why not the others?"
    yield from _columns([(quoted(verdict["text"]), verdict["reason"]) for verdict in dropped], 4)
    if pruned := dict.fromkeys(quoted(node["text"]) for node in verb["pruned"]):
        yield textwrap.fill(", ".join(pruned), _WIDTH, initial_indent="    Pruned: ", subsequent_indent=" " * 12)


def _verb_lines(verb: Verb, tokens: Sequence[str], shown: int, phrases: Sequence[str]) -> Iterator[str]:
    index, pos = verb["predicate"]["index"], verb["predicate"]["pos"]
    yield f"\n{one_line(verb['predicate']['roleset'])}: {one_line(tokens[index])} ({pos}, token {index})"
    for piece in verb["after"]:
        yield f"    {piece['label']:<8} {one_line(piece['text'])}  ({verb['meanings'][piece['label']]})"
    if not verb["after"]:
        yield "    (no arguments)"
    if verb["let_through"]:
        yield f"    Let through, with a constraint off: {in_a_line(verb['let_through'])}."
    yield from _event_lines(verb["happening"])
    yield "\n  How did it get there?"
    yield f"    {verb['why_a_frame']}"
    yield from _step_lines(verb)
    if phrases:
        spans = [span for words in phrases for span in find_words(tokens, words)]
    else:
        spans = [piece["span"] for piece in verb["after"]]
    for span in spans:
        yield from _phrase_lines(verb, verdict_on(verb, span, tokens), shown)
    if not phrases:
        yield from _reranking_lines(verb, shown)
        yield from _dropped_lines(verb)
        happening = verb["happening"]
        yield f"\n  Did it happen? {'Yes' if happening['event']['happened'] else 'No, or the text does not say so'}."
        yield from (f"    {one_line(reason)}" for reason in happening["reasons"])
        yield from _evidence_lines("Factuality: that it did happen.", happening["evidence"], shown)


def _antecedent(candidate: records.Antecedent) -> str:
    """Return a candidate with the name that it leads to: "“she” → Ada (91.0%)"."""
    text = "none" if candidate["text"] is None else quoted(candidate["text"])
    if candidate["stands_for"] is None:
        return text
    share = f" ({percent(candidate['passes_on'])})" if candidate["passes_on"] < 1 else ""
    return f"{text} → {one_line(candidate['stands_for'])}{share}"


def _pronoun_lines(pronoun: records.PronounEvidence, shown: int) -> Iterator[str]:
    """Yield what a pronoun stands for, its likeliest candidates, and the weights of the first."""
    answer = "is left alone" if pronoun["name"] is None else f"stands for {quoted(pronoun['name'])}"
    yield f"\n{quoted(pronoun['word'])} (token {pronoun['index']}) {answer}"
    yield from (f"    {one_line(reason)}" for reason in pronoun["reasons"])
    if candidates := pronoun["candidates"]:
        rows = [(percent(each["evidence"]["probability"]), _antecedent(each), each["where"]) for each in candidates]
        yield from _columns(rows, 6)
        yield from _evidence_lines(f"Why {_antecedent(candidates[0])}?", candidates[0]["evidence"], shown)


def format_explanation(explanation: Explanation, shown: int = 5, phrases: Sequence[str] = ()) -> str:
    """Return an explanation as text.

    Each score has `shown` features. The arguments are given in full or, if there are any, these `phrases`.
    """
    document = f"[{explanation['document']}] " if "document" in explanation else ""
    opening = (document + explanation["text"], explanation["tree"], explanation["note"])
    lines = [one_line(line) for line in opening if line]
    for verb in explanation["predicates"]:
        lines += _verb_lines(verb, explanation["tokens"], shown, phrases)
    asked = [span for words in phrases for span in find_words(explanation["tokens"], words)]
    for pronoun in explanation.get("pronouns", ()):
        if not phrases or any(start <= pronoun["index"] < end for start, end in asked):
            lines += _pronoun_lines(pronoun, shown)
    return "\n".join(lines) + "\n"


def format_glossary(entries: Iterable[Entry]) -> str:
    lines = []
    for section, its_entries in groupby(entries, lambda entry: entry.section):
        lines.append(f"\n{section}")
        for entry in its_entries:
            lines.append(f"  {entry.name}" + (f" ({entry.source})" if entry.source else ""))
            for text in filter(None, (entry.meaning, entry.example)):
                lines.append(textwrap.fill(text, _WIDTH, initial_indent=" " * 6, subsequent_indent=" " * 6))
    return "\n".join(lines).lstrip("\n")
