"""A small chip synthesiser: bakes sounds.txt to WAV, and music.txt to Ogg through `oggenc`."""

import array
import io
import random
import re
import subprocess
import sys
import wave
from collections.abc import Callable
from pathlib import Path

from pixels import lines

RATE = 22050
Samples = list[float]

SHAPES: dict[str, Callable[[float], float]] = {
    "square": lambda phase: 0.7 if phase < 0.5 else -0.7,
    "pulse": lambda phase: 1.0 if phase < 0.25 else -1 / 3,
    "triangle": lambda phase: round((4 * abs(phase - 0.5) - 1) * 8) / 8,
}

# For each half-beat of a bar: the bass's and the arpeggio's chord tones, and the drum.
STYLES = {
    "march": ("0.2.0.22", "01210121", "k.shkksh"),
    "bounce": ("0.2.3.2.", ".1.2.1.2", "khshkhsh"),
    "drive": ("00300323", "02130213", "khskkhsh"),
    "fanfare": ("0.0.0...", "........", "k.h.s..."),
}
DRUMS = {"k": ("triangle", 150, 40, 0.09, 0.9), "s": ("noise", 5000, 2500, 0.1, 0.4), "h": ("noise", 11000, 11000, 0.03, 0.2)}


def tone(shape: str, start: float, end: float, seconds: float, sustain: float = 0.0) -> Samples:
    """A sweep that fades to `sustain`, with ramps at both ends so that it does not click."""
    count, phase, level, dice, samples = int(seconds * RATE), 0.0, 0.0, random.Random(1), []
    for index in range(count):
        along = index / count
        phase += start * (end / start) ** along / RATE
        if phase >= 1:
            phase, level = phase % 1, dice.uniform(-1, 1)
        envelope = min(1, index / 30, (count - index) / 90) * (1 - (1 - sustain) * along)
        samples.append(envelope * (level if shape == "noise" else SHAPES[shape](phase)))
    return samples


def mix(track: Samples, part: Samples, start: int, gain: float) -> None:
    track.extend([0.0] * (start + len(part) - len(track)))
    for index, sample in enumerate(part, start):
        track[index] += sample * gain


def semitones(name: str) -> int:
    return "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")


def hertz(semitones_above_c0: int) -> float:
    return 440 * 2 ** ((semitones_above_c0 - 57) / 12)


def effect(recipe: str) -> Samples:
    track: Samples = []
    for layer in recipe.split("+"):
        parts = [part.split(":") for part in layer.split()]
        notes = [tone(p[0], float(p[1]), float(p[2]), float(p[3]), 0 if p is parts[-1] else 0.6) for p in parts]
        mix(track, [sample for note in notes for sample in note], 0, 1)
    return track


def tune(tempo: int, style: str, bars: list[list[str]]) -> Samples:
    step, track = 30 / tempo, list[float]()
    bass, arpeggio, drums = STYLES[style]

    def play(shape: str, note: int, at: float, steps: float, gain: float) -> None:
        mix(track, tone(shape, hertz(note), hertz(note), steps * step, 0.45), int(at * step * RATE), gain)

    for bar, (chord, *melody) in enumerate(bars):
        root = semitones(chord.removesuffix("m"))
        tones = [root, root + (3 if chord.endswith("m") else 4), root + 7, root + 12]
        for beat, word in enumerate(melody):
            at = bar * 8 + beat
            if match := re.fullmatch(r"(\D+)(\d)", word):
                held = next((n for n, after in enumerate(melody[beat + 1 :]) if after != "-"), 7 - beat)
                note = semitones(match[1]) + 12 * int(match[2])
                play("pulse", note, at, held + 0.9, 0.55)
                play("square", note, at + 0.75, held + 0.6, 0.1)
            if bass[beat] != ".":
                play("triangle", tones[int(bass[beat])] + 24, at, 0.9, 0.7)
            if arpeggio[beat] != ".":
                play("square", tones[int(arpeggio[beat])] + 48, at, 0.5, 0.2)
            if drums[beat] != ".":
                shape, start, end, seconds, gain = DRUMS[drums[beat]]
                mix(track, tone(shape, start, end, seconds), int(at * step * RATE), gain)
    length = int(len(bars) * 8 * step * RATE)
    return (track + [0.0] * length)[:length]


def wav(samples: Samples) -> bytes:
    """Every file peaks at the same level, which the game's mixer counts on."""
    scale = 0.85 * 32767 / max(map(abs, samples))
    frames = array.array("h", (round(sample * scale) for sample in samples))
    if sys.byteorder == "big":
        frames.byteswap()
    out = io.BytesIO()
    with wave.open(out, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(frames.tobytes())
    return out.getvalue()


def bake_sounds(sounds: Path) -> None:
    for line in lines("sounds.txt"):
        name, recipe = line.split(" ", 1)
        (sounds / f"{name}.wav").write_bytes(wav(effect(recipe)))


def bake_music(music: Path) -> None:
    for block in "\n".join(lines("music.txt")).split("@")[1:]:
        (name, tempo, style), *bars = (line.split() for line in block.splitlines())
        command = ["oggenc", "--quiet", "--quality=4", "--serial=1", f"--output={music / name}.ogg", "-"]
        subprocess.run(command, input=wav(tune(int(tempo), style, bars)), check=True)
