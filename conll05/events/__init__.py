"""From frames to events: who did what to whom, and whether it happened. The labeler knows nothing of this layer."""
