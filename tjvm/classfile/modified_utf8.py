"""The JVM's modified UTF-8 (JVMS 4.4.7), which encodes UTF-16 code units and so allows lone surrogates."""

import re

_SEQUENCE = "[\xc0-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}"


def _code_unit(match: re.Match[str]) -> str:
    lead, *rest = map(ord, match[0])
    unit = lead & (0x1F if len(rest) == 1 else 0x0F)
    for byte in rest:
        unit = unit << 6 | byte & 0x3F
    return chr(unit)


def decode(raw: bytes) -> str:
    """Surrogate pairs become one character. Overlong forms, which old compilers wrote, are read too."""
    units = re.sub(_SEQUENCE, _code_unit, raw.decode("latin-1"))
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def encode(text: str) -> bytes:
    if not text.isascii():
        text = "".join(map(chr, memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]))
    return text.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
