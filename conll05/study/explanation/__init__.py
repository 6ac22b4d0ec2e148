"""Why the labeler decided as it did. An explanation is plain data; the terminal and the explorer both draw it.

records.py     what an explanation holds
labelled.py    runs the labeler on a sentence
inquiry.py     puts the parts together
trace.py       what that run left behind for one predicate
predicates.py  why the word has a frame
candidates.py  each candidate, with textbook.py for its features in plain words
steps.py       what each stage did to the frame, with reranking.py for the list of whole frames
verdicts.py    for each phrase, the stage that gave it its role or dropped it
evidence.py    the weights behind a role
properties.py  the weights behind a proto-role property
happening.py   why the event did or did not happen
pronouns.py    why each pronoun was linked, or left alone
glossary.py    what the features' names mean
wording.py     how numbers, phrases and broken constraints are written
text.py        all of it as text, for the terminal
"""

from conll05.study.explanation.evidence import strongest_features
from conll05.study.explanation.inquiry import Inquiry, explain
from conll05.study.explanation.trace import relaxed

__all__ = ["Inquiry", "explain", "relaxed", "strongest_features"]
