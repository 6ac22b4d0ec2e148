import gzip

import pytest

from conll05 import InputError
from conll05._support.files import read_lines


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(("codec", "bad"), [("utf-8", b"\xe9 "), ("utf-8", b"\0"), ("utf-16-be", b"\xdc\x00")])
def test_a_bad_byte_is_reported_with_its_line(pack, codec, bad, tmp_path):
    (tmp_path / "in").write_bytes(pack(("\ufeff" + "Zoë left.\r\n" * 2999).encode(codec) + bad))
    with pytest.raises(InputError, match="line 3000: not utf"):
        list(read_lines(tmp_path / "in", codec.removesuffix("-be")))


def test_standard_input_is_named(run):
    assert "standard input, line 2" in run("label", stdin=b"It fell.\n\x81\n", status=1).stderr
