"""The bundled parser: a MaxEnt tagger, and beam shift-reduce parsing with an averaged perceptron (Zhu et al. 2013)."""
