"""What every stage speaks of: sentences, trees, frames, roles, and the Treebank's spelling and conventions."""
