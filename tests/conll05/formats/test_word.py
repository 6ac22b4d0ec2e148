"""Word documents, as blocks."""

import zipfile

import pytest

from conll05.formats.documents.word import read_blocks
from conll05.text.blocks import Block

STYLES = """
<style styleId="Secret"><rPr><vanish/></rPr></style>
<style styleId="Aside"><basedOn val="Secret"/></style>
<style styleId="berschrift1"><name val="heading 1"/></style>
<style styleId="Contents"><name val="toc 1"/></style>
<style styleId="Inside"><name val="List Paragraph"/></style>
<style styleId="Bullet"><name val="List Bullet 2"/><pPr><numPr><numId val="8"/></numPr></pPr></style>
"""


def r(text, formats=""):
    return f"<r><rPr>{formats}</rPr><t>{text}</t></r>"


def p(*runs, formats=""):
    return f"<p><pPr>{formats}</pPr>{''.join(runs)}</p>"


def styled(text, style):
    return p(r(text), formats=f'<pStyle val="{style}"/>')


def item(text, level=0, list_id=1):
    return p(r(text), formats=f'<numPr><ilvl val="{level}"/><numId val="{list_id}"/></numPr>')


def field(code, result):
    begin, separate, end = (f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<r><instrText>IF</instrText></r>{code}{separate}{result}{end}"


@pytest.fixture
def read(tmp_path):
    def save_and_read(*body, **parts):
        parts["styles"] = STYLES
        links = "".join(f'<Relationship Type="/{name}" Target="{name}.xml"/>' for name in parts)
        parts["document"] = f"<body>{''.join(body)}</body>"
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
            archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
            for name, content in parts.items():
                archive.writestr(f"word/{name}.xml", f'<{name} xmlns="{space}">{content}</{name}>')
        return read_blocks(tmp_path / "a.docx")

    return save_and_read


@pytest.mark.parametrize(
    "middle",
    [
        f"<fldSimple>{r('Kim')}</fldSimple>",
        field("", r("Kim")),
        field(field("", r("code")), r("Kim")),
        f"<sdt><sdtContent>{r('Kim')}</sdtContent></sdt>",
        f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{r('Click here')}</sdtContent></sdt>{r('Kim')}",
        r("not ", "<vanish/>") + r("Kim"),
        r("not ", '<rStyle val="Aside"/>') + r("Kim", '<rStyle val="Aside"/><vanish val="0"/>'),
        r("Lee", "<strike/>") + r("Ada", "<dstrike/>") + r("Kim", '<strike val="false"/>'),
        r("Kim", "<rPrChange><rPr><strike/></rPr></rPrChange>"),
        f"<del>{r('Lee')}</del><ins>{r('Kim')}</ins>",
        f"<moveFrom>{r('Kim')}</moveFrom><moveTo>{r('Kim')}</moveTo>",
        r("Kim") + r("12", '<vertAlign val="superscript"/>'),
        r("Kim") + '<r><br type="page"/></r>',
    ],
)
def test_a_paragraph_has_the_words_that_word_shows(middle, read):
    assert read(p(r("We paid "), middle, r(" today."))) == [Block("We paid Kim today.")]


def test_a_hidden_style_a_deleted_row_and_the_contents_give_nothing(read):
    row = f"<tbl><tr><trPr><del/></trPr><tc>{p(r('Gone'))}</tc></tr></tbl>"
    assert read(styled("Ask Kim.", "Aside"), row, styled("Rent 3", "Contents")) == []


@pytest.mark.parametrize("mark", ["<del/>", "<vanish/>"])
def test_paragraphs_are_one_if_the_mark_between_them_is_gone(mark, read):
    assert read(p(r("We did not "), formats=f"<rPr>{mark}</rPr>"), p(r("pay."))) == [Block("We did not pay.")]


def test_headings_and_lists_keep_their_places(read):
    body = [styled("Rules", "berschrift1"), item("a"), item("b", 1), styled("c", "Inside"), item("d")]
    assert read(*body, styled("e", "Bullet"), item("f", list_id=2), item("g", list_id=0)) == [
        Block("Rules", "heading"),
        Block("a", "item", 1, True),
        Block("b", "item", 2, True),
        Block("c", "paragraph", 2),
        Block("d", "item", 1),
        Block("e", "item", 2, True),
        Block("f", "item", 1, True),
        Block("g"),
    ]


def test_each_cell_is_a_block_and_a_text_box_follows_its_paragraph_once(read):
    box = f"<txbxContent>{p(r('Boxed'))}</txbxContent>"
    drawing = f"<r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r>"
    table = f"<tbl><tr><tc>{p(r('Kim'))}</tc><tc>{p(r('Lee'))}</tc></tr></tbl>"
    assert [block.text for block in read(p(r("It "), drawing, r("rained.")), table)] == [
        "It rained.",
        "Boxed",
        "Kim",
        "Lee",
    ]


def test_a_text_box_does_not_part_a_list_from_its_lead_in(read):
    drawing = f"<r><pict><txbxContent>{p(r('Boxed'))}</txbxContent></pict></r>"
    blocks = read(p(r("Do not:"), drawing), item("smoke"), item("drink"), p(r("Thanks.")))
    assert [block.text for block in blocks] == ["Do not:", "smoke", "drink", "Boxed", "Thanks."]


def test_notes_are_paragraphs_at_the_end_unless_their_mark_was_deleted(read):
    marks = '<r><footnoteReference id="1"/></r><del><r><footnoteReference id="2"/></r></del>'
    marks += '<r><endnoteReference id="1"/></r>'
    blocks = read(
        item("smoke").replace("</p>", f"{marks}</p>"),
        footnotes=f'<footnote id="1">{item("Foot.")}</footnote><footnote id="2">{p(r("Gone."))}</footnote>',
        endnotes=f'<endnote id="1">{p(r(" End."))}</endnote>',
    )
    assert blocks == [Block("smoke", "item", 1, True), Block("Foot."), Block("End.")]
