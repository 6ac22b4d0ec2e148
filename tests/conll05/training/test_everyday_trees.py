from conll05.core.tree import read_tree
from conll05.formats.inline import read_inline
from conll05.parsers import get_parser
from conll05.training.everyday_trees import fitting_trees
from conll05.training.restyling import as_people_type


def test_the_marks_choose_the_tree(labeler, tmp_path):
    (tmp_path / "own.txt").write_text(
        "[A0 We] [see.01 saw] [A1 a man with a stick].\n[A0 We] [see.01 saw] [A1 a girl] [AM-MNR with a lens].\n"
        "[A0 We saw] [A1 a] [dog.01 the] and."
    )
    sentences = list(read_inline(tmp_path / "own.txt", "own"))
    trees = fitting_trees(get_parser("builtin"), sentences, labeler.model.lexicon, (16,))
    parents = [node.parent.label for tree in trees for node in tree.nodes() if node.label == "PP"]
    assert parents == ["NP", "VP"] and len(trees) == 2


def test_retyping_changes_only_case_and_the_final_stop():
    trees = [read_tree(f"(S (NP (NNP Ada)) (VP (VBD sold) (NP (DT the) (CD {n}))) (. .))") for n in range(60)]
    styles = {" ".join(word for word in tree.words() if not word.isdigit()) for tree in as_people_type(trees)}
    assert styles == {"ada sold the .", "ada sold the", "Ada sold the", "ADA SOLD THE .", "Ada Sold the"}
    assert trees[0].words() == ["Ada", "sold", "the", "0", "."]
