"""Scoring of roles, brackets and proto-role properties."""
