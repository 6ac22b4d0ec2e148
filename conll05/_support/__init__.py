"""Plumbing that knows nothing of semantic roles: files, errors, model archives, progress and compiling."""
