"""Checksums of one byte, which streams ask for too often to trap. zlib does those of arrays."""

from __future__ import annotations

from tjvm.codegen.values import Value
from tjvm.engine.intrinsics.table import intrinsic
from tjvm.engine.machine import Machine

_CRC_POLYNOMIAL = 0xEDB88320 - (1 << 32)
_ADLER_MODULUS = 65521


@intrinsic("static java/util/zip/CRC32.update(II)I")
def update_crc(m: Machine, checksum: Value, byte: Value) -> Value:
    remainder = ~checksum ^ byte & 0xFF
    for _ in range(8):
        remainder = remainder.unsigned_shift(1) ^ -(remainder & 1) & _CRC_POLYNOMIAL
    return ~remainder


@intrinsic("static java/util/zip/Adler32.update(II)I")
def update_adler(m: Machine, checksum: Value, byte: Value) -> Value:
    low = ((checksum & 0xFFFF) + (byte & 0xFF)) % _ADLER_MODULUS
    return (checksum.unsigned_shift(16) + low) % _ADLER_MODULUS << 16 | low
