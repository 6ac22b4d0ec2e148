import pytest

from conll05._support.errors import InputError
from conll05.formats.prose import refuse_unless_prose


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1.\tPay the rent.\n2.\tMend the roof.\n", None),
        ("(a)\tpay the rent;\r\n1.2\tmend the roof\r\n•\tleave\r\n", None),
        ("Dr. Lee:\tWhy did you leave?\nKim:\tThey sold it.\n", None),
        ("00:01:02\tKim:\tThey sold it.\n00:01:09\tLee:\tWho did?\n", None),
        ("Kim: Why?\nLee: Money.\n", None),
        ("Sleep improved recall (n=64, p=0.03, t(63)=2.1, CI=0.2-0.8).", None),
        ("@kim_lee_1990 @the_real_day police arrested @jo_smith_77", None),
        ("id\ttext\n1\tHe left.\n2\tShe came.\n", "a table"),
        ("1.\tKim\t31\n2.\tLee\t45\n", "a table"),
        ("1.5\t2.5\n3.5\t4.5\n", "a table"),
        ("width=3\nheight=4\n", "settings"),
        ("model = fit(rows, depth=3, seed=1)\nprint(model.score(rows))\n", "a program"),
    ],
)
def test_only_what_is_not_prose_is_refused(text, kind):
    if kind is None:
        assert refuse_unless_prose(text, "a.txt") is None
    else:
        with pytest.raises(InputError, match=kind):
            refuse_unless_prose(text, "a.txt")
