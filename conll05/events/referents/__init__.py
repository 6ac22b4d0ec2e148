"""Who each pronoun, name and description stands for: the one stage that looks beyond its sentence."""
