import pytest


@pytest.fixture
def frame_of(labeler):
    """Of the verb behind the star."""

    def find(marked):
        for sentence in labeler(marked.replace("*", "")):
            for frame in sentence.frames:
                if sentence.offsets[frame.predicate.index][0] == marked.index("*"):
                    return frame
        pytest.fail("the verb has no frame")

    return find
