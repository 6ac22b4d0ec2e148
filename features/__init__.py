"""Head rules, pruning, voice, feature templates and vectorising."""
