"""The bundled parser: a MaxEnt tagger, and beam shift-reduce parsing with an averaged perceptron (Zhu et al. 2013).

In the order to read them:

    parser        from words to trees, and the model file
    tagger        the probability of each tag for each word
    sentence      what the search knows of each word
    transitions   a tree as a sequence of actions
    states        the stack, and what an action does to it
    features      what is read from a state
    weights       how the weights are stored and summed
    beam          the search for the best sequence of actions
    perceptron    learning the weights

The last five are compiled by numba.
"""
