"""What the project wrote itself: sample sentences, word lists, recipes and recorded results."""

from pathlib import Path

FOLDER = Path(__file__).parent
