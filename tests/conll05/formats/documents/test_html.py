import pytest

from conll05.formats.documents.html import blocks_of, read_blocks
from conll05.text.blocks import Block


def texts(page):
    return [block.text for block in blocks_of(page)]


@pytest.mark.parametrize(
    "unseen",
    [
        "<span hidden>never </span>",
        "<span style='color: red; DISPLAY : none !important'>never </span>",
        "<span style='visibility:hidden'>never </span>",
        "<span aria-hidden=true>never </span>",
        "<span class=sr-only>never </span>",
        "<span style='position:absolute;left:-9999px'>never </span>",
        "<style>b, p > .x { display: none }</style><i class=x>never </i>",
        "<style>@media screen { #x { clip: rect(0, 0, 0, 0) } }</style><i id=x>never </i>",
        "<del>never </del><s>once </s><span style='text-decoration: line-through'>nearly </span>",
        "<iframe>No frames.</iframe><video>No video.</video><noscript>No scripts.</noscript>",
        "<select><option>never</select><!-- never --><script src='a.js'/>",
    ],
)
def test_what_is_not_seen_is_not_read(unseen):
    assert texts(f"<p>The judge {unseen}signed it.") == ["The judge signed it."]


@pytest.mark.parametrize(
    "page",
    [
        "<style>.tab.on {display:block} .tab {display:none}</style><p class='tab on'>{}<p class=tab>No.",
        "<style>p {display:none}</style><p style='display:block'>{}",
        "<style>@media print {p {display:none}} @media (max-width:9em) {p {display:none}}</style><p>{}",
        "<style>body {display:none} p:empty, p::after, p!! {display:none}</style><p>{}",
        "<div aria-hidden=true><main>{}</main></div><dialog>You left.</dialog>",
        "<form><p>{}</p><label>Enter a name</label><input><button>Send it</button></form>",
        "<header>Join us</header><nav>Sign in</nav><p>{}</p><aside>Read on</aside><footer>Call us</footer>",
        "<div id=sidebar>Read on</div><div class=has-sidebar>{}</div><div role=contentinfo>Call us</div>",
        "<ul><li><a href=#a>Skip it</a></ul><section id=menu>{}</section>",
        "<div>Buy now</div><article>{}<footer>Share it</footer></article>",
        "<div>Buy now</div><nav>Sign in<main>{}</main>",
        "<header>Join us<article>{}</article>",
        "<aside class=footnote>{}</aside>",
        "<pre>{}</pre><pre>int main() {\n}</pre><pre><code>return it</code></pre>",
        pytest.param("<span>" * 5000 + "<div>" * 2000 + "{}", id="deep"),
    ],
)
def test_the_text_is_kept_and_nothing_else(page):
    assert texts(page.replace("{}", "Kim sold it.")) == ["Kim sold it."]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<article><header><h1>A</h1></header>B</article>C<article>D</article>", "ABD"),
        ("<header><h1>S</h1></header><main><h1>A</h1><p>B<article>C</article>D</main>", "ABC"),
        ("<title>A - S</title><header><h1>A</h1></header><article>B</article>", "AB"),
        ("<p>ABCDEFGH</p><article>I</article>", "ABCDEFGHI"),
    ],
)
def test_an_article_has_its_headline_and_a_teaser_is_not_the_text(page, expected):
    assert "".join(texts(page)) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<table><tr><td>Kim<td>Lee</table>", ["Kim", "Lee"]),
        ("Kim\nsold<br>it<br> <br>Lee", ["Kim sold\nit", "Lee"]),
        ("<span style=display:block>Kim</span>Lee", ["Kim", "Lee"]),
        ("<p style=display:flex><span>Kim</span><span>L<b>ee</b></span>", ["Kim Lee"]),
        ("<a href=a>Kim</a><a href=b>Lee</a>", ["Kim Lee"]),
        ("Press<button>Save</button>to go on.", ["Press Save to go on."]),
        ("<b>K</b>im un<wbr>did H<sub>2</sub>O", ["Kim undid H2O"]),
        ("the plan<sup>1</sup> of 2019<sup>2,3</sup>.<sup><a href=#n>[a]</a></sup>", ["the plan of 2019."]),
        ("the 1<sup>st</sup> 10<sup>6</sup> m<sup>2</sup>", ["the 1st 10^6 m^2"]),
        ("<h2>Sales<a href=#s>¶</a></h2><q>Go</q>", ["Sales", "“Go”"]),
    ],
)
def test_words_are_neither_fused_nor_cut(page, expected):
    assert texts(page) == expected


def test_lists_keep_their_nesting():
    assert blocks_of("<h1>A</h1><ul><li><p>b<p>c<ol><li>d<li>e</ol><li>f</ul><ul><li><li>g</ul>h") == [
        Block("A", "heading"),
        Block("b", "item", 1, True),
        Block("c", "paragraph", 1),
        Block("d", "item", 2, True),
        Block("e", "item", 2),
        Block("f", "item", 1),
        Block("g", "item", 1, True),
        Block("h"),
    ]


@pytest.mark.parametrize(
    ("head", "text", "saved_as", "given"),
    [
        ("<meta charset=iso-8859-2>", "Wałęsa left Łódź.", "iso-8859-2", None),
        ("<meta http-equiv=Content-Type content='text/html; charset=koi8-r'>", "Борис left.", "koi8-r", None),
        ("<?xml version='1.0' encoding='iso-8859-2'?>", "Wałęsa left.", "iso-8859-2", None),
        ("<meta charset=latin1>", "He won’t go.", "cp1252", None),
        ("<meta charset=latin1>", "He won’t go.", "utf-8", None),
        ("<meta charset=latin1>", "He won’t go.", "utf-16", None),
        ("<!-- <meta charset=koi8-r> --><meta charset=nonsense>", "He won’t go.", "cp1252", None),
        ("<meta charset=koi8-r>", "Wałęsa left.", "iso-8859-2", "iso-8859-2"),
    ],
)
def test_character_sets(tmp_path, head, text, saved_as, given):
    (tmp_path / "a.html").write_bytes(f"{head}<p>{text}".encode(saved_as))
    assert read_blocks(tmp_path / "a.html", given) == [Block(text)]
