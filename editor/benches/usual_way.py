"""The baseline of a benchmark: a converter from a PNG sheet to CHR, as NES projects commonly have. Needs Pillow."""

import sys

from PIL import Image

SHEET_WIDTH = 128


def convert(png_path: str, chr_path: str) -> None:
    image = Image.open(png_path)
    pixels = image.load()
    tiles = bytearray()
    for top in range(0, image.height, 8):
        for left in range(0, image.width, 8):
            for plane in (0, 1):
                for y in range(top, top + 8):
                    byte = 0
                    for x in range(left, left + 8):
                        byte = byte << 1 | pixels[x, y] >> plane & 1
                    tiles.append(byte)
    with open(chr_path, "wb") as file:
        file.write(tiles)


def draw(sprites_path: str, png_path: str) -> None:
    """Makes a sheet with as many pixels as the project has drawn. This is not timed."""
    with open(sprites_path, encoding="utf-8") as file:
        rows = [row for row in file.read().split('"') if len(row) >= 8 and not row.strip(".123")]
    pixels = bytes(".123".index(pixel) for row in rows for pixel in row)
    height = len(pixels) // SHEET_WIDTH // 8 * 8
    image = Image.frombytes("P", (SHEET_WIDTH, height), pixels[: SHEET_WIDTH * height])
    image.putpalette([0, 0, 0, 85, 85, 85, 170, 170, 170, 255, 255, 255])
    image.save(png_path)


if __name__ == "__main__":
    {"convert": convert, "draw": draw}[sys.argv[1]](sys.argv[2], sys.argv[3])
