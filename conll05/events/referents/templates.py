"""The pronoun model's feature templates, of the atoms in `atoms.py`.

A feature of the pronoun alone would add the same to every candidate. Joined with `kind`, it weighs "none".
"""

from conll05.features.templates import parse_templates

PRONOUN_TEMPLATES = parse_templates("""
kind+pronoun kind+form kind+form+own_function kind+pronoun+own_governor kind+pronoun+own_previous
kind+pronoun+own_following kind+pronoun+own_predicate+own_function kind+pronoun+own_governor+own_predicate
kind+pronoun+own_depth+own_function

pronoun+head gender_of_pronoun+head gender_of_pronoun+ending+tag pronoun+tag pronoun+tag+noun_class pronoun+opener+kind
pronoun+length+kind noun_class+own_governor noun_class+own_role+pronoun
noun_class+function+pronoun opener+function

function+kind function+pronoun function+own_function+kind function+depth+nesting function+depth+sentences_apart
function+own_function+sentences_apart function+governor pronoun+governor previous+kind following+kind pronoun+following
role+own_role role+function+kind same_verb+role+own_role same_verb+function+own_function

sentences_apart sentences_apart+kind sentences_apart+pronoun sentences_apart+pronoun+kind sentences_apart+form
sentences_apart+own_depth+own_function sentences_apart+own_previous
rank rank+kind rank+pronoun+kind rank+function rank+own_function+kind
binding+own_function binding+own_function+function binding+form binding+own_function+kind binding+own_previous
binding+function+rank binding+governor+function binding+own_governor binding+function+nesting+own_function
quotation+kind quotation+kind+sentences_apart quotation+pronoun+function quotation+own_governor

gender+pronoun gender+pronoun+kind gender+pronoun+pronouns_so_far gender+pronoun+function gender+pronoun+noun_class
pronouns_so_far+kind pronouns_so_far+pronoun+kind pronouns_so_far+sentences_apart
prominence+kind prominence+pronoun+kind times_subject+kind times_subject+pronoun times_subject+function
entity_rank+kind entity_rank+pronoun+kind entity_rank+function entity_rank+sentences_apart
sureness+kind+pronoun
salience+kind salience+pronoun salience+own_function salience+entity_rank since_noun+kind
standing+own_function standing+own_function+own_governor standing+kind+sentences_apart
agreement+pronoun agreement+pronoun+kind agreement+pronoun+function agreement+pronoun+pronouns_so_far
gender+function gender+entity_rank quotation+governor+function quotation+previous+following
binding+function+gender form+function+kind
takes_part+own_function takes_part+own_function+pronoun takes_part+own_function+function takes_part+binding+own_function
words_apart+own_function words_apart+own_previous words_apart+function+own_function own_start+sentences_apart
own_start+kind+pronoun same_governor+function+own_function same_governor+own_governor
function depth+nesting opener binding binding+pronoun binding+form+function rank+pronoun salience gender entity_rank
pronouns_so_far kind function+sentences_apart+pronoun function+own_function+pronoun rank+function+own_function
depth+function+kind
""")
