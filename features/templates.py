"""Feature templates: an atom alone, or several joined by +. A feature is a template with a value for each atom."""

from collections.abc import Mapping

# Importing the files of atoms declares them.
from conll05.features.atoms import (  # noqa: F401
    ATOMS,
    Atom,
    attachment,
    counts,
    feature_papers,
    generalised,
    lexical,
    nominal,
    phrase,
    relation,
    shared_task,
    tagging,
    understood,
    verb,
)

Template = tuple[str, ...]


def parse_templates(text: str) -> list[Template]:
    """Read templates that spaces separate."""
    return [tuple(template.split("+")) for template in text.split()]


_BOTH_STAGES = """
lemma path_from_verb compressed_path partial_path phrase_type head_word head_tag content_word content_tag position voice
governing_category subcategorisation syntactic_frame first_word last_word first_tag last_tag marker rule
parent_type left_type right_type distance

lemma+compressed_path lemma+phrase_type+position lemma+head_word lemma+marker+position lemma+syntactic_frame
compressed_path+voice compressed_path+head_word compressed_path+head_tag compressed_path+clause
compressed_path+meeting_word compressed_path+subcategorisation compressed_path+first_tag+last_tag
partial_path+between partial_path+left_type+right_type partial_path+marker partial_path+tag_before+tag_after
phrase_type+position+distance phrase_type+length+position clause_path+nearer_phrases+partial_path
head_word+phrase_type marker+content_word syntactic_frame+voice lemma+right_word+phrase_type

wordless+partial_path wordless+phrase_type+position domain+compressed_path domain+head_word
stacked stacked+phrase_type
usual_role+partial_path usual_role_after+phrase_type usual_role_inside+phrase_type
"""
IDENTIFICATION = parse_templates(
    _BOTH_STAGES
    + """
clause_path between nearer_phrases length open_quotes+phrase_type
compressed_path+auxiliary compressed_path+governor compressed_path+nearer_phrases compressed_path+rule
partial_path+clause+nearer_phrases partial_path+meeting_word partial_path+first_word partial_path+auxiliary+between
phrase_type+word_after phrase_type+word_before phrase_type+last_word+word_after lemma+phrase_type+word_after
parent_word+marker word_before+marker partial_path+right_word partial_path+left_word
far_functions+partial_path+marker verb_class+partial_path+marker lemma+inner_preposition
head_word+inner_preposition lemma+partial_path+head_word
clause_path+position+head_word last_tag+tag_after+phrase_type first_tag+tag_before+phrase_type

verbnet_role+partial_path listed_particle+phrase_type short_sentence+compressed_path short_sentence+partial_path+marker
"""
)
CLASSIFICATION = parse_templates(
    _BOTH_STAGES
    + """
entity cluster noun_class temporal_cue content_ending verb_class frame_roles parent_word left_word right_word
verb_tag usual_role

voice+position+phrase_type lemma+voice+position lemma+voice+position+phrase_type lemma+voice+position+complement
lemma+content_word lemma+particle+marker+position lemma+subcategorisation+phrase_type lemma+first_word
lemma+noun_class+position lemma+cluster lemma+content_tag+marker lemma+entity+position lemma+marker+noun_class
verb_class+voice+position+marker verb_class+syntactic_frame verb_class+voice+position+complement
frame_roles+voice+position+marker frame_roles+voice+position+complement frame_roles+syntactic_frame+voice
marker+entity marker+cluster marker+noun_class marker+content_tag marker+temporal_cue marker+content_ending
marker+voice+position marker+length marker+last_word marker+left_word marker+usual_role
first_word+second_word head_word+position+distance head_word+tag_before+tag_after
noun_class+voice+position+complement content_word+voice+position cluster+voice+position
compressed_path+voice+complement compressed_path+governor+voice compressed_path+auxiliary+voice
nearer_phrases+voice+position+phrase_type partial_path+clause+complement phrase_type+word_before

near_functions+voice+position+marker near_functions+voice+position+complement far_functions+marker+position
far_functions+marker+noun_class far_functions+syntactic_frame far_functions+head_word+phrase_type
near_functions+noun_class+position+complement verb_cluster+voice+position+marker verb_cluster+position+complement
marker+broad_cluster verb_class+broad_cluster+marker verb_class+head_word

wordless+lemma+phrase_type domain+marker+position domain+lemma+position

verbnet_role verbnet_role+marker+position verbnet_role+noun_class+position verbnet_role+sense_roles+marker
described_role described_role+marker described_role+marker+noun_class listed_particle+phrase_type
sense_roles+voice+position+complement sense_roles+marker+position sense_roles+syntactic_frame+voice
short_sentence+partial_path short_sentence+marker+position short_sentence+marker+noun_class
short_sentence+marker+content_tag short_sentence+marker+content_word short_sentence+lemma+marker+position
"""
)

# With the pruner "extended", each stage has more. The first has only enough to let that pruner's repairs through.
_EXTENDED_IN_BOTH = """
controller+position subject_gap+controller sharing+phrase_type+voice sharing+phrase_type+complement
sharing+partial_path cut_nouns cut_nouns+partial_path cut_nouns+lemma
"""
EXTENDED_IDENTIFICATION = parse_templates(_EXTENDED_IN_BOTH)
# Those of identification tell where an argument ends, and were worth 0.1 to 0.2 F1 here on the development sets.
EXTENDED_CLASSIFICATION = [template for template in IDENTIFICATION if template not in CLASSIFICATION] + parse_templates(
    _EXTENDED_IN_BOTH
    + """
subject_gap+controller+same_tense subject_gap+controller+voice subject_gap+phrase_type+position subject_gap+partial_path
subject_gap+voice+complement+position controller+governor controller+meeting_word controller+governing_pair
controller+noun_class+voice controller+between controller+auxiliary controller+near_functions+voice
controller+auxiliary+lemma controller+auxiliary+content_tag

sharing+phrase_type+valency sharing+phrase_type+lemma sharing+marker+near_functions sharing+voice+marker
sharing+subcategorisation+phrase_type sharing+complement+valency+phrase_type sharing+complement+head_tag
valency+partial_path+complement

pp_inside+partial_path pp_after+partial_path pp_inside+verb_class pp_after+verb_class pp_inside+noun_class
pp_after+noun_class noun_with_pp noun_from_pp+phrase_type
"""
)

# For nouns and adjectives, which fire the templates above too, and so share what is learned of verbs.
NOMINAL = parse_templates("""
predicate_pos predicate_pos+nominal_place nominal_entry+nominal_place lemma+nominal_place nominal_place+nominal_frame
nominal_place+content_word nominal_place+cluster nominal_place+noun_class nominal_place+content_tag
nominal_place+content_ending nominal_place+temporal_cue nominal_place+support_verb+predicate_pos
nominal_place+support_verb+nominal_entry nominal_place+role_as_verb nominal_place+role_as_verb+noun_class
nominal_place+sense_roles+predicate_pos nominal_place+sense_roles+noun_class nominal_place+sense_roles+nominal_frame
nominal_place+first_roles+predicate_pos nominal_place+verb_class nominal_place+near_functions+far_functions
nominal_place+described_role nominal_place+distance+predicate_pos nominal_place+phrase_type+tag_before+tag_after
nominal_entry+content_word nominal_entry+noun_class+position nominal_entry+compressed_path
predicate_pos+compressed_path+support_verb predicate_pos+head_word predicate_pos+marker+position
""")

# Of the atoms in `conll05/events/atoms.py`, for whether an event happened.
FACTUALITY = parse_templates("""
verb tense form modals polarity subject adverb opener closer link link_word link_head implied status
implied+status implied+link implied+tense implied+link+link_frame implied+status+tense implied+status+tense_above
implied+signature implied+status+polarity status+verb status+person status+status_on_top status+tense_on_top
tense+verb tense+polarity tense+link+link_word tense+link+polarity tense+person+link tense+previous tense+following
tense+adverb tense+subject tense+opener tense+status_on_top+link tense+tense_on_top+link
form+link form+polarity form+status modals+polarity modals+verb modals+person modals+link+link_word
link+link_frame+tense_above link+link_word+tense_above link+tense+status_above link+tense+implied_above
link+tense+tense_above link+link_frame+modals_above link+link_frame+polarity_above link+link_above+tense
link_head+link_frame link_head+link_frame+implied_above link_head+link_frame+tense_above link_word+implied_above
verb+polarity verb+link verb+following verb+person verb+previous
class_of_verb class_of_verb+tense class_of_verb+status class_of_verb+polarity+tense
tense+tense_nearby tense_nearby+link+tense tense_nearby+status tense+closer+link subject+verb opener+status
tense+place verb+form
""")


def groups_of(template: Template, atoms: Mapping[str, Atom] = ATOMS) -> frozenset[str]:
    """Return the groups that a template needs. So leaving a group out also removes each conjunction that uses it."""
    groups = [atoms[name].groups for name in template if atoms[name].groups]
    return frozenset().union(*groups, ["conjunctions"] if len(groups) > 1 else [])
