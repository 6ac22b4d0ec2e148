"""Studying the system: ablations, error analysis, explanations and the explorer."""
