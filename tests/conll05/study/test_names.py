"""The scores of names, descriptions and speakers."""

from conll05.corpora.coreference import GoldDocument, GoldMention, Quotation
from conll05.study.names import names_table
from conll05.text.documents import sentences_in

TEXT = 'Helen Marsh sued Norvik Corp. The company paid. Marsh left. Norvik closed. "I won," said Helen.'


def test_a_link_is_right_only_if_the_corpus_gives_both_mentions_one_entity(labeler):
    def mention(words, entity, after=""):
        start = TEXT.index(words + after)
        return GoldMention(start, start + len(words), start, start + len(words), entity, "person", "name")

    mentions = [
        mention("Helen Marsh", "judge"),
        mention("Norvik Corp", "firm"),
        mention("The company", "firm"),
        mention("Marsh", "her brother", " left"),
        mention("Norvik", "firm", " closed"),
        mention("Helen", "judge", "."),
    ]
    quotation = Quotation(TEXT.index('"'), TEXT.rindex('"'), "judge")
    documents = [(GoldDocument("a", "gum", "news", TEXT, mentions, [quotation]), labeler.draft(sentences_in(TEXT)))]
    names, descriptions, _, speakers = names_table(documents, documents, labeler.pronouns).rows
    assert [round(cell) for cell in names[1:]] == [2, 3, 67, 100]
    assert descriptions[1:] == speakers[1:] == [1, 1, 100, 100]
