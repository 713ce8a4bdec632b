"""Plays a score on the instruments, in stereo, with an echo and a room."""

from functools import cache

import numpy as np

import loudness
from score import Score
from synth import INSTRUMENTS, RATE, Samples, clock, drums, gate, noise

# Seconds for the last notes and their echoes to die away.
TAIL = 4
# The same for a jingle, which must leave the way clear for what follows.
JINGLE_TAIL = 0.5


def place(samples: Samples, pan: float) -> Samples:
    """At the same power anywhere from -1, the left, to 1."""
    angle = (pan + 1) * np.pi / 4
    return (np.array([[np.cos(angle)], [np.sin(angle)]]) * samples).astype(np.float32)


def seconds_at(score: Score, bars: float) -> float:
    """`swing` is the share of each beat that its first half takes."""
    beat, along = divmod(bars * score.number("beats"), 1)
    return (beat + float(np.interp(along, (0, 0.5, 1), (0, score.number("swing", 0.5), 1)))) * 60 / score.number("tempo")


def perform(score: Score, name: str, length: int) -> Samples:
    part, track = score.parts[name], np.zeros((2, length), np.float32)
    dice = np.random.RandomState(1)

    @cache
    def sound(what: int | str, seconds: float) -> Samples:
        if isinstance(what, str):
            return place(*drums()[what])
        return place(INSTRUMENTS[part.instrument].play(440 * 2 ** ((what - 57) / 12), seconds), part.pan)

    for note in score.notes(name):
        start, end = seconds_at(score, note.start), seconds_at(score, note.end)
        is_on_beat = round(note.start * score.number("beats"), 3).is_integer()
        # No two notes are quite alike, and those on the beat lean in.
        strength = (1 if is_on_beat else 0.86) * dice.uniform(0.93, 1)
        for what in note.sounds:
            samples, at = sound(what, round(max(0.8 * (end - start), end - start - 0.045), 3)), round(start * RATE)
            track[:, at : at + samples.shape[1]] += strength * samples[:, : length - at]
    return track * loudness.gain(part.level - 24 - loudness.integrated(track))


def surroundings(score: Score) -> Samples:
    """What a click becomes: a room's decay, and echoes that cross from side to side."""
    room, time = score.number("room", 1), clock(TAIL - 1)
    decay = 10 ** (-3 * time / room) * np.clip((time - 0.015) / 0.02, 0, 1)
    response = np.stack([noise(TAIL - 1, 250, 3500, seed) * decay for seed in (2, 3)])
    response /= np.sqrt((response**2).sum(axis=1, keepdims=True))
    if delay := round(score.number("echo") * 60 / score.number("tempo") * RATE):
        # A smeared click makes a dull echo, which stays behind the tune.
        smear = np.hanning(13) / np.hanning(13).sum()
        for repeat, at in enumerate(range(delay, len(time) - len(smear), delay)):
            response[repeat % 2, at : at + len(smear)] += 0.5**repeat * smear
    return response.astype(np.float32)


def render(score: Score) -> Samples:
    length = round(seconds_at(score, len(score.bars("chords"))) * RATE)
    size = loudness.quick_size(length + TAIL * RATE)
    mix, sent = np.zeros((2, size), np.float32), np.zeros(size, np.float32)
    for name, part in score.parts.items():
        track = perform(score, name, size)
        mix += track
        sent += part.wet * track.mean(axis=0)
    mix += np.fft.irfft(np.fft.rfft(sent) * np.fft.rfft(surroundings(score), size), size)
    if "once" in score.settings:
        time = clock(length / RATE + JINGLE_TAIL)
        return mix[:, : len(time)] * gate(time, 0.001, JINGLE_TAIL)
    # What rings on past the end is heard at the start, so the loop has no seam.
    mix[:, : TAIL * RATE] += mix[:, length : length + TAIL * RATE]
    return mix[:, :length]
