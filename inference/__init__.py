"""From scored spans to frames: constraints, the ILP, other decoders and the combination of parses."""
