"""The rule baseline, the learned models and their files."""
