"""The feature templates of the property model. Their atoms are the labeler's, and those of `atoms/role.py`."""

from conll05.features.selection import FeatureSet, users_templates
from conll05.features.templates import Template, parse_templates

PROPERTY_TEMPLATES = parse_templates("""
role position+voice phrase_type compressed_path content_word content_tag first_word noun_class cluster animacy
lemma verb_class verb_cluster auxiliary thematic_role role_function intent factuality
role+lemma role+roleset role+verb_class role+core_roles role+partner role+content_word role+content_tag
role+noun_class role+animacy role+complement role+governor role+factuality whole_modal
role+verb_effect role+verb_field role+verb_root role+verb_branch role+animacy+verb_field noun_class+verb_field
position+lemma position+animacy animacy+lemma animacy+thematic_role
""")
# Most of SPR1's sentences have no public words, so there tags, names and the frame files must stand in for them.
# It also asks whether an argument is physical, or tells where the event was, which any word of the argument may show.
_FOR_SPR1 = parse_templates("""
entity role+entity wordless wordless+role wordless+role+content_tag wordless+role+entity wordless+first_tag+last_tag
wordless+rule wordless+role+lemma role_meaning role_outcome role+roleset+core_roles role+lemma+content_tag
role+verb_cluster

marker head_word content_ending broad_cluster last_word last_tag first_tag+content_tag tag_sequence chunk_sequence
words_inside tags_inside wordless+tags_inside clusters_inside classes_inside entities_inside names_inside
place_inside role+place_inside place_inside+entity place_inside+phrase_type
roleset verb_field description role+other_descriptions frame_elements role+roleset+voice role+lemma+marker
role+position role+phrase_type role+marker role+verb_tag role+auxiliary role+particle role+modality role+clause
role+subcategorisation role+adjunct_roles
entailments role+entailments role+entailments+core_roles entailments+thematic_role role+entailments+animacy
entity+lemma entity+verb_class entity+thematic_role entity+role_function role+entity+verb_effect
content_tag+verb_class content_tag+thematic_role role+content_tag+verb_effect role+animacy+verb_effect
open_quotes other_verbs names_outside sentence_tags
content_tag+verb_tag content_tag+tag_before content_tag+tag_after content_tag+other_verbs content_tag+names_outside
""")
TEMPLATES_BY_CORPUS = {"spr1": PROPERTY_TEMPLATES + _FOR_SPR1, "spr2": PROPERTY_TEMPLATES}


def property_templates(corpus: str, features: FeatureSet) -> list[Template]:
    """Return the templates for `spr1` or `spr2`, with those of a user's own features."""
    return TEMPLATES_BY_CORPUS[corpus] + users_templates(features.property_atoms)
