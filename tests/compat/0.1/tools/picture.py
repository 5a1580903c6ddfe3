"""Prints a PNG file as 40 columns of letters: the nearest pure colour in the middle of each."""

import struct
import sys
import zlib

COLUMNS = 40
LETTERS = ".BGCRMYW"


def paeth(left, above, corner):
    guess = left + above - corner
    return min((left, above, corner), key=lambda each: abs(guess - each))


def read_png(path):
    """Gives the width, the bytes in a pixel, and the rows."""
    with open(path, "rb") as file:
        data = file.read()
    width, height, depth, colour = struct.unpack_from(">IIBB", data, 16)
    assert depth == 8 and colour in (2, 6)
    size, packed, at = 3 if colour == 2 else 4, b"", 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            packed += data[at + 8 : at + 8 + length]
        at += length + 12
    filtered, stride = zlib.decompress(packed), width * size + 1
    rows = [bytes(stride - 1)]
    for start in range(0, height * stride, stride):
        method, last = filtered[start], rows[-1]
        row = bytearray(filtered[start + 1 : start + stride])
        for i in range(len(row) if method else 0):
            left, corner = (row[i - size], last[i - size]) if i >= size else (0, 0)
            if method == 4:
                predicted = paeth(left, last[i], corner)
            else:
                predicted = (left, last[i], (left + last[i]) // 2)[method - 1]
            row[i] = (row[i] + predicted) % 256
        rows.append(row)
    return width, size, rows[1:]


def main():
    width, size, rows = read_png(sys.argv[1])
    print(f"{width} x {len(rows)}")
    step = width // COLUMNS
    for row in rows[step // 2 :: step]:
        pixels = [row[x * size : x * size + 3] for x in range(step // 2, width, step)]
        print("".join(LETTERS[r // 128 * 4 + g // 128 * 2 + b // 128] for r, g, b in pixels))


main()
