from collections import Counter


def labelled_words(arguments):
    return {(word, argument.label) for argument in arguments for word in range(argument.start, argument.end)}


def count(gold, predicted):
    true, given = labelled_words(gold), labelled_words(predicted)
    return len(true & given), len(given - true), len(true - given)


def f_score(correct, excess, missed, beta):
    if not correct:
        return 0.0
    precision, recall = correct / (correct + excess), correct / (correct + missed)
    return 100 * (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def miss_kind(missed, predicted):
    if any(given[:2] == missed[:2] for given in predicted):
        return "relabelled"
    alike = [given for given in predicted if given.label == missed.label]
    if any(missed.start <= given.start and given.end <= missed.end for given in alike):
        return "trimmed"
    if any(given.start <= missed.start and missed.end <= given.end for given in predicted):
        return "swallowed"
    return "lost"


def costliest_role(gold, predicted):
    cost = Counter()
    for true, given in zip(gold, predicted, strict=True):
        cost.update(label for _, label in labelled_words(true) - labelled_words(given))
    return max(sorted(cost), key=cost.get)
