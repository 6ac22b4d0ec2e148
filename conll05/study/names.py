"""How well short names, descriptions such as "the company", and a quoted "I" get their referents in GUM and LitBank."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conll05.core.english import SUBJECT_FORM
from conll05.corpora.coreference import GoldDocument, GoldMention
from conll05.events.drafts import Draft
from conll05.events.referents.candidates import Seen
from conll05.events.referents.cast import Referent
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.ranker import PronounModel
from conll05.scoring.pronouns import Tally
from conll05.study.report import Cell, Table

Drafted = Sequence[tuple[GoldDocument, list[Draft]]]
SHORT_NAMES, DESCRIPTIONS, QUOTED_I = "short names", "descriptions", "a quoted I"
_NOTE = (
    'Could be linked: a name whose referent has had a longer one; "the company" or its like, whose referent has been '
    'named; any "I", "me" or "my" in a quotation, even if its sentence names no speaker.'
)


class Outcome(NamedTuple):
    """What became of one mention."""

    kind: str
    could_be_linked: bool
    is_linked: bool
    is_right: bool


def outcomes_in(document: GoldDocument, drafts: Sequence[Draft], model: PronounModel) -> Iterator[Outcome]:
    """Yield the outcome of each name, description and quoted "I" that the parser finds in a document."""
    names = _Names()
    # A referent's name grows, so each sentence is judged before the next is read.
    for reading in Discourse(model).readings([draft.clues.mentions for draft in drafts]):
        links = {link.index: link for link in reading.resolution.pronouns}
        for seen in reading.seen:
            mention = seen.mention
            if mention.naming and (gold := document.mention_at(*mention.characters)):
                yield names.outcome_of(seen, gold)
            elif SUBJECT_FORM.get(mention.word) == "i":
                link = links.get(mention.head)
                start = mention.characters[0]
                speakers = [each.speaker for each in document.quotations if each.start <= start < each.end]
                linked_to = document.mention_at(link.start, link.end) if link else None
                is_right = linked_to is not None and linked_to.entity in speakers
                yield Outcome(QUOTED_I, bool(speakers), link is not None, is_right)


class _Names:
    """The names of one document so far, as the cast and the corpus each see them."""

    def __init__(self) -> None:
        self._longest: dict[str, int] = defaultdict(int)  # each gold entity's longest name, in words
        self._entities: dict[Referent, set[str]] = defaultdict(set)  # those that bore a referent's fullest name

    def outcome_of(self, seen: Seen, gold: GoldMention) -> Outcome:
        """Judge the next name or description. It is linked if it is given a name that it does not spell out itself."""
        naming, referent = seen.mention.naming, seen.beliefs[0].entity.referent
        assert naming is not None
        length = len(naming.text.split())
        could_be_linked = self._longest[gold.entity] > length
        self._longest[gold.entity] = max(self._longest[gold.entity], length)
        kind = SHORT_NAMES if naming.text else DESCRIPTIONS
        if referent and naming.text.casefold() == referent.fullest.text.casefold():
            self._entities[referent].add(gold.entity)
        elif referent and referent in self._entities:  # else the corpus does not mark the name that it was given
            return Outcome(kind, could_be_linked, True, gold.entity in self._entities[referent])
        return Outcome(kind, could_be_linked, False, False)


def _row(corpus: str, kind: str, outcomes: Sequence[Outcome]) -> list[Cell]:
    of_kind = [outcome for outcome in outcomes if outcome.kind == kind]
    tally = Tally(
        links=sum(outcome.is_linked for outcome in of_kind),
        right=sum(outcome.is_right for outcome in of_kind),
        with_earlier_noun=sum(outcome.could_be_linked for outcome in of_kind),
        found=sum(outcome.could_be_linked and outcome.is_right for outcome in of_kind),
    )
    return [f"{corpus}: {kind}", tally.with_earlier_noun, tally.links, tally.precision, tally.recall]


def names_table(gum: Drafted, litbank: Drafted, model: PronounModel) -> Table:
    """Return the scores of names and descriptions in GUM, and of names and speakers in LitBank."""
    on_gum, on_litbank = (
        [outcome for document, drafts in documents for outcome in outcomes_in(document, drafts, model)]
        for documents in (gum, litbank)
    )
    rows = [
        _row("GUM", SHORT_NAMES, on_gum),
        _row("GUM", DESCRIPTIONS, on_gum),
        _row("LitBank", SHORT_NAMES, on_litbank),
        _row("LitBank", QUOTED_I, on_litbank),
    ]
    headers = ["mentions", "could be linked", "links", "% of links right", "% found"]
    return Table("names", "Names, descriptions and speakers", headers, rows, _NOTE, digits=0)
