"""A record is UTF-8, or in the encoding that it or the caller names. Nothing is guessed."""

import io

import pytest

from queens_rs import Game, RecordError, read_games

MOVES = ";B[hh];W[ii];B[jj])"
ODD_NAMES = "hex", "klingon", "idna", "punycode", "unicode_escape", "undefined"
POINTS = ((8, 8), (9, 9), (10, 10))


@pytest.mark.parametrize(
    ("declared", "actual", "name"),
    [
        ("gb2312", "gbk", "乗黑"),  # The first character ends in a backslash byte.
        ("Shift_JIS", "cp932", "連珠①表"),
        ("EUC-KR", "cp949", "똠방각하"),
        ("Big5", "cp950", "許功蓋"),
        ("ISO-8859-1", "cp1252", "Šárka’s"),
        ("windows-1251", "cp1251", "Иван"),
        # These were saved again, under their old `CA`.
        ("EUC-KR", "utf-8", "한글"),
        ("hex", "utf-8", "José"),
        ("GB2312", "utf-16", "小乜"),
        ("GB2312", "utf-32", "小乜"),
    ],
)
def test_encodings(read, declared, actual, name):
    content = (2 * f"(;PB[{name}]CA[{declared}]PW[x]{MOVES}").encode(actual)
    for game in *read(content), *read(content, encoding=actual):
        assert (game.headers, game.moves) == ({"PB": name, "PW": "x"}, POINTS)
        assert f"PB[{name}]PW[x]" in game.to_sgf()
        assert game.to_sgf().count("CA[") == game.to_sgf().count("CA[UTF-8]") == 1


@pytest.mark.parametrize(
    "declared", ["", "CA[UTF-8]", "CA[UTF-16]", *map("CA[{}]".format, ODD_NAMES)]
)
def test_anything_else_asks_for_its_encoding(read, declared):
    content = f"(;{declared}\r\nPB[a张三]{MOVES}".encode("gbk")
    with pytest.raises(RecordError, match=r'txt, line 2, column 5: .* encoding=, such as "gbk"'):
        read(content, on_error=print)
    assert read(content, encoding="gbk")[0].headers == {"PB": "a张三"}


@pytest.mark.parametrize(
    ("declared", "actual", "name"),
    [("GBK", "gbk", "小石"), ("GB2312", "utf-8", "张三丰"), ("ISO-8859-1", "utf-8", "José")],
)
def test_two_readings_that_disagree_are_an_error(read, declared, actual, name):
    content = f"(;CA[{declared}]PB[{name}]{MOVES}".encode(actual)
    with pytest.raises(RecordError, match=r"in doubt, as it can be read as utf-8 or .* encoding="):
        read(content)
    assert read(content, encoding=actual)[0].headers == {"PB": name}


def test_games_that_declare_different_encodings(read):
    first, second = f"(;CA[latin1]{MOVES}".encode(), f"(;CA[gbk]PB[张三]{MOVES}".encode("gbk")
    with pytest.raises(RecordError, match="its games declare gbk and iso8859-1: pass encoding="):
        read(first + second)
    assert len(read(first + first.replace(b"latin1", b"gbk"))) == 2
    assert len(read(second + second.replace(b"gbk", b"GB2312"))) == 2


def test_every_byte_is_latin_1(read):
    assert read(b"(;PB[a\x81])", encoding="latin-1")[0].headers == {"PB": "a\x81"}


def test_the_callers_encoding(read):
    content = f"(;CA[latin1]PB[魏]{MOVES}".encode("gbk")  # These bytes are valid UTF-8 too.
    assert read(content, encoding="GBK")[0].headers == {"PB": "魏"}
    with pytest.raises(RecordError, match="column 13: the text is not utf-8"):
        read(b"(;CA[gbk]PB[\xd5\xc5])", encoding="utf_8")
    for encoding in "klingon", "hex", "idna":
        with pytest.raises(ValueError, match="encoding must be"):
            read("h8", encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("text", [f"(;GM[4]{MOVES}", "h8i9j10"])
def test_wide_text_without_a_mark(read, text, encoding):
    with pytest.raises(RecordError, match="encoding="):
        read(text.encode(encoding))
    assert read(text.encode(encoding), encoding=encoding)[0].moves == POINTS


def test_an_open_file(tmp_path):
    (path := tmp_path / "a.sgf").write_bytes(f"(;PB[张三]{MOVES}".encode("gbk"))
    with open(path, encoding="gbk") as text, open(path, "rb") as binary:
        assert read_games(text) == read_games(binary, encoding="gbk")
    assert read_games(io.StringIO("\ufeffh8\r\ni9")) == [Game.from_pos("h8i9")]
    with pytest.raises(RecordError, match="the text, line 1, column 3"):
        read_games(io.StringIO("h8h8"))
    with pytest.raises(ValueError, match="decoded already"):
        read_games(io.StringIO("h8"), encoding="gbk")
