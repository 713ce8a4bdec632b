"""Reads the scores in music/. docs/sound.md describes their notation."""

import re
from dataclasses import dataclass, field, replace

from pixels import lines

# Semitones above the root. A suspended chord has a fourth for its third.
CHORDS = {
    "": (0, 4, 7), "m": (0, 3, 7), "dim": (0, 3, 6), "sus": (0, 5, 7),
    "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10), "maj7": (0, 4, 7, 11),
}  # fmt: skip

# The words of each bar, by part. The part called `chords` is not played.
Section = dict[str, list[list[str]]]


@dataclass(frozen=True)
class Part:
    instrument: str
    # Its loudness while it plays, in dB against the other parts.
    level: float
    pan: float
    # How much of it goes to the echo and the room.
    wet: float
    # Chords are built up from this note.
    lowest: int


@dataclass(frozen=True)
class Note:
    # In bars.
    start: float
    end: float
    # Semitones above C0, or the letters of drums.
    sounds: tuple[int, ...] | str


@dataclass
class Score:
    name: str
    settings: dict[str, list[str]] = field(default_factory=dict)
    parts: dict[str, Part] = field(default_factory=dict)
    sections: dict[str, Section] = field(default_factory=dict)

    def number(self, setting: str, default: float = 0) -> float:
        return float(self.settings[setting][0]) if setting in self.settings else default

    def bars(self, part: str) -> list[list[str]]:
        """Through the whole form. A part that is shorter than its section repeats."""
        bars = []
        for name in self.settings["form"]:
            section = self.sections[name]
            own, length = section.get(part, [["."]]), len(section["chords"])
            if length % len(own):
                raise ValueError(f"{self.name}: {part} has {len(own)} bars in {name}, which has {length}")
            bars += own * (length // len(own))
        return bars

    def notes(self, part: str) -> list[Note]:
        notes: list[Note] = []
        steps = int(self.number("steps"))
        for bar, (words, chords) in enumerate(zip(self.bars(part), self.bars("chords"))):
            if 2 * steps % len(words):
                raise ValueError(f"{self.name}: {part} has {len(words)} steps in `{' '.join(words)}`")
            for step, word in enumerate(words):
                start, end = bar + step / len(words), bar + (step + 1) / len(words)
                if word == "-":
                    notes[-1] = replace(notes[-1], end=end)
                elif word != ".":
                    chord = chords[step * len(chords) // len(words)]
                    is_drum = self.parts[part].instrument == "drums"
                    notes.append(Note(start, end, word if is_drum else pitches(word, chord, self.parts[part].lowest)))
        return notes


def semitones(name: str) -> int:
    return "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")


def pitch(name: str) -> int:
    return semitones(name) + 12 * int(name[-1])


def chord_tones(chord: str) -> list[int]:
    root = chord[: 2 if chord[1:2] in ("#", "b") else 1]
    return [semitones(root) + interval for interval in CHORDS[chord[len(root) :]]]


def pitches(word: str, chord: str, lowest: int) -> tuple[int, ...]:
    tones = chord_tones(chord)
    if word == "*":
        return tuple(lowest + (tone - lowest) % 12 for tone in tones)
    if "+" in word:
        return tuple(note for each in word.split("+") for note in pitches(each, chord, lowest))
    if word.isdigit():
        octave, degree = divmod(int(word) - 1, 7)
        interval = [*tones, tones[0] + 12][(0, 2, 4, 6).index(degree)] - tones[0]
        return (lowest + (tones[0] - lowest) % 12 + interval + 12 * octave,)
    if word.startswith("<"):
        # A second voice: the nearest of the chord's notes that is a third or more below.
        below = range(pitch(word[1:]) - 3, 0, -1)
        return (next(note for note in below if any((note - tone) % 12 == 0 for tone in tones)),)
    return (pitch(word),)


def copy(bars: list[list[str]], how: str) -> list[list[str]]:
    def change(note: re.Match[str]) -> str:
        return f"<{note[0]}" if how == "under" else note[1] + str(int(note[2]) + {"like": 0, "above": 1, "below": -1}[how])

    return [[re.sub(r"([A-G][#b]?)(\d)", change, word) for word in bar] for bar in bars]


def read(name: str, folder: str) -> Score:
    score = Score(name)
    header, *blocks = "\n".join(lines(f"{folder}/{name}.txt")).split("@")
    for word, *values in map(str.split, header.splitlines()):
        if word == "part":
            part, instrument, level, pan, wet, *lowest = values
            score.parts[part] = Part(instrument, float(level), float(pan), float(wet), pitch((lowest or ["C4"])[0]))
        else:
            score.settings[word] = values
    for block in blocks:
        (title, *parent), *rows = map(str.split, block.splitlines())
        inherited = score.sections[parent[0]] if parent else {}
        section = score.sections[title] = dict(inherited)
        written: Section = {}
        for part, *words in rows:
            if part != "chords" and part not in score.parts:
                raise ValueError(f"{name}: there is no part called {part}")
            bars = written.setdefault(part, [])
            if words[0] in ("like", "above", "below", "under"):
                bars += copy(score.sections[words[1]][words[2]], words[0])
            else:
                for bar in " ".join(words).split("|"):
                    bars.append(inherited[part][len(bars) % len(inherited[part])] if bar.strip() == "%" else bar.split())
            section[part] = bars
    return score
