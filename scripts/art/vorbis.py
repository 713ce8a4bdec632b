"""Encodes Ogg Vorbis that the game's decoder plays to exactly its length."""

import subprocess

QUALITY = 0.5
PAGE_HEADER = 27
# In the first byte of a packet of sound.
IS_LONG, NEXT_IS_LONG = 0b10, 0b1000


def ends_exactly(ogg: bytes) -> bool:
    """The decoder, lewton, runs up to 10 ms over if the last page but one ends between a long block and a short."""
    at, first_byte, is_new_packet, latest = 0, 0, True, 0
    page_ends = []
    while at < len(ogg):
        segments = ogg[at + PAGE_HEADER : at + PAGE_HEADER + ogg[at + PAGE_HEADER - 1]]
        at += PAGE_HEADER + len(segments)
        for size in segments:
            if is_new_packet:
                first_byte = ogg[at]
            at, is_new_packet = at + size, size < 255
            if is_new_packet:
                latest = first_byte
        page_ends.append(latest)
    return page_ends[-2] & (IS_LONG | NEXT_IS_LONG) != IS_LONG


def encode(wav: bytes) -> bytes:
    # A hair more quality moves the ends of the pages.
    for attempt in range(20):
        command = ["oggenc", "--quiet", f"--quality={QUALITY + attempt / 100}", "--serial=1", "-"]
        ogg = subprocess.run(command, input=wav, stdout=subprocess.PIPE, check=True).stdout
        if ends_exactly(ogg):
            return ogg
    raise ValueError("no encoding ends exactly, so the loop would stumble")
