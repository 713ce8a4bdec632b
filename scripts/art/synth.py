"""The instruments and the drums. Each is a sum of sines or filtered noise, so none aliases."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 44100
HIGHEST = 13000
TABLE = 4096

# Mono, or a row for each of the two channels.
Samples = NDArray[np.floating]
# The strength of each harmonic, given their numbers.
Spectrum = Callable[[Samples], Samples]


def saw(harmonic: Samples) -> Samples:
    return 1 / harmonic


def pulse(duty: float) -> Spectrum:
    return lambda harmonic: np.sin(np.pi * harmonic * duty) / harmonic


def triangle(harmonic: Samples) -> Samples:
    return np.sin(np.pi * harmonic / 2) / harmonic**2


def drawbars(*strengths: float) -> Spectrum:
    return lambda harmonic: np.pad(strengths, (0, len(harmonic)))[: len(harmonic)]


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def oscillate(spectrum: Spectrum, hertz: Samples, cutoff: float = HIGHEST, phase: float = 0) -> Samples:
    """A wave that follows `hertz`, with the harmonics that fit at its highest pitch."""
    top = float(hertz.max())
    harmonic = np.arange(1.0, max(2, int(HIGHEST / top) + 1))
    strengths = spectrum(harmonic) / np.sqrt(1 + (harmonic * top / cutoff) ** 4)
    table = np.fft.irfft(np.append(0, -0.5j * TABLE * strengths), TABLE)
    places = (phase + np.cumsum(hertz) / RATE) % 1 * TABLE
    return np.interp(places, np.arange(TABLE + 1), np.append(table, table[0]))


def band(samples: Samples, low: float, high: float) -> Samples:
    """Falls by 12 dB an octave outside the band."""
    hertz = np.fft.rfftfreq(samples.shape[-1], 1 / RATE) + 1e-6
    response = 1 / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4))
    return np.fft.irfft(np.fft.rfft(samples) * response, samples.shape[-1])


def noise(seconds: float, low: float, high: float, seed: int = 1) -> Samples:
    samples = band(np.random.RandomState(seed).standard_normal(round(seconds * RATE)), low, high)
    return samples / samples.std()


def gate(time: Samples, attack: float, release: float) -> Samples:
    """Ramps at both ends, so that a note does not click."""
    return np.minimum(1, time / attack) * np.minimum(1, (time[-1] - time) / release) ** 2


@dataclass(frozen=True)
class Held:
    """Blown, bowed or electric: it sounds for as long as the note lasts."""

    spectrum: Spectrum
    # The filter closes from the first of these to the second as the note settles, in hertz.
    cutoffs: tuple[float, float]
    attack: float = 0.006
    settle: float = 0.2
    sustain: float = 0.7
    release: float = 0.06
    # In cents. A detuned note is three oscillators, spread from left to right.
    vibrato: float = 0
    detune: float = 0
    breath: float = 0

    def play(self, hertz: float, seconds: float) -> Samples:
        time = clock(seconds + self.release)
        fresh = np.exp(-time / self.settle)
        wobble = self.vibrato * np.clip((time - 0.14) / 0.25, 0, 1) * np.sin(2 * np.pi * 5.6 * time)

        def voice(cents: float, phase: float) -> Samples:
            pitch = hertz * 2 ** ((wobble + cents) / 1200)
            first, last = (oscillate(self.spectrum, pitch, cutoff, phase) for cutoff in self.cutoffs)
            return first * fresh + last * (1 - fresh)

        sound = voice(0, 0)
        if self.breath:
            sound += self.breath * noise(len(time) / RATE, hertz, 4 * hertz) * (0.3 + fresh)
        if self.detune:
            sound = sound + 0.6 * np.stack([voice(-self.detune, 0.21), voice(self.detune, 0.79)])
        return sound * (self.sustain + (1 - self.sustain) * fresh) * gate(time, self.attack, self.release)


@dataclass(frozen=True)
class Struck:
    """Plucked or hit: its partials die away, the high ones first."""

    # Each partial's ratio to the note, and its strength.
    partials: tuple[tuple[float, float], ...]
    decay: float
    release: float = 0.08

    def play(self, hertz: float, seconds: float) -> Samples:
        time = clock(seconds + self.release)
        sound = np.zeros_like(time)
        for ratio, strength in self.partials:
            if ratio * hertz < HIGHEST:
                sound += strength * np.sin(2 * np.pi * ratio * hertz * time) * np.exp(-time * ratio**0.7 / self.decay)
        return sound * gate(time, 0.002, self.release)


def string(plucked_at: float, slope: float) -> tuple[tuple[float, float], ...]:
    return tuple((harmonic, np.sin(np.pi * harmonic * plucked_at) / harmonic**slope) for harmonic in range(1, 17))


INSTRUMENTS: dict[str, Held | Struck] = {
    "flute": Held(drawbars(1, 0.35, 0.2, 0.06, 0.03), (6000, 4000), 0.025, sustain=0.85, vibrato=16, breath=0.035),
    "whistle": Held(drawbars(1, 0.1, 0.16, 0.02), (8000, 6000), 0.012, sustain=0.8, vibrato=22, breath=0.025),
    "clarinet": Held(pulse(0.5), (2600, 1700), 0.02, sustain=0.85, vibrato=7),
    "reed": Held(pulse(0.17), (3800, 2400), 0.025, sustain=0.85, vibrato=24),
    "accordion": Held(pulse(0.3), (4200, 3400), 0.016, sustain=0.85, detune=11),
    "brass": Held(saw, (4800, 2200), 0.022, 0.16, 0.75, vibrato=11, detune=5),
    "horn": Held(saw, (1500, 950), 0.04, sustain=0.85, release=0.1, detune=4),
    "tuba": Held(saw, (800, 380), 0.016, 0.12, 0.6),
    "strings": Held(saw, (2400, 2400), 0.11, sustain=1, release=0.25, vibrato=9, detune=10),
    "choir": Held(drawbars(1, 0.6, 0.45, 0.12, 0.05, 0.08), (1800, 1800), 0.25, sustain=1, release=0.4, detune=8),
    "glass": Held(drawbars(1, 0.25, 0, 0.18, 0, 0, 0, 0.05), (7000, 7000), 0.2, sustain=1, release=0.5, detune=7),
    "organ": Held(drawbars(1, 0.8, 0.55, 0.5, 0, 0.3, 0, 0.3), (7000, 5000), sustain=0.9, detune=6),
    "pulse": Held(pulse(0.25), (8000, 5000), 0.003, vibrato=20, release=0.03),
    "square": Held(pulse(0.5), (7000, 2800), 0.003, 0.12, 0.6, 0.03, vibrato=14),
    "chip": Held(pulse(0.125), (8000, 2500), 0.002, 0.07, 0.25, 0.02),
    "triangle": Held(triangle, (4000, 4000), 0.003, sustain=0.8, release=0.02),
    "blade": Held(saw, (6500, 3400), 0.005, 0.25, 0.8, vibrato=28, detune=8),
    "stab": Held(saw, (5500, 900), 0.003, 0.08, 0.35, 0.04, detune=14),
    "grit": Held(pulse(0.36), (3600, 1500), 0.003, 0.09, 0.55, 0.025, detune=12),
    "rubber": Held(saw, (2400, 330), 0.003, 0.06, 0.65, 0.02),
    "guitar": Struck(string(0.2, 1.3), 0.6),
    "oud": Struck(string(0.12, 0.9), 0.45, 0.12),
    "harp": Struck(string(0.35, 1.8), 0.8, 0.4),
    "upright": Struck(string(0.25, 1.4), 0.55, 0.04),
    "marimba": Struck(((1, 1), (4, 0.4), (10, 0.1)), 0.24, 0.2),
    "celesta": Struck(((1, 1), (2, 0.25), (4, 0.25), (6.27, 0.05)), 0.7, 0.4),
    "glockenspiel": Struck(((1, 1), (2.76, 0.22), (5.4, 0.12)), 0.5, 0.35),
    "pan": Struck(((1, 1), (2.005, 0.8), (3, 0.35), (4.02, 0.18), (5.03, 0.08)), 0.4, 0.15),
    "timpani": Struck(((1, 1), (1.5, 0.6), (1.99, 0.4), (2.44, 0.2), (2.9, 0.1)), 0.35, 0.3),
}


def skin(start: float, end: float, decay: float) -> Samples:
    """A drumhead, whose pitch drops as it slackens."""
    time = clock(6 * decay)
    hertz = end + (start - end) * np.exp(-time / 0.022)
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * np.exp(-time / decay) * gate(time, 0.001, decay)


def hiss(low: float, high: float, decay: float, attack: float = 0.001) -> Samples:
    time = clock(6 * decay)
    return 0.35 * noise(6 * decay, low, high) * np.exp(-time / decay) * gate(time, attack, decay)


def metal(hertz: float, decay: float) -> Samples:
    return Struck(((1, 0.4), (1.47, 0.3), (2.09, 0.3), (2.56, 0.2), (3.9, 0.15)), decay, decay).play(hertz, 4 * decay)


def together(*layers: Samples) -> Samples:
    length = max(map(len, layers))
    return np.sum([np.pad(layer, (0, length - len(layer))) for layer in layers], axis=0)


@cache
def drums() -> dict[str, tuple[Samples, float]]:
    """Each letter's sound, and its place from -1 at the left to 1."""
    return {
        "k": (together(skin(170, 52, 0.085), 0.25 * hiss(900, 4000, 0.006)), 0),  # kick
        "s": (together(0.45 * skin(290, 185, 0.045), 0.8 * hiss(900, 6500, 0.06)), -0.05),  # snare
        "g": (together(0.15 * skin(260, 185, 0.03), 0.3 * hiss(1200, 6000, 0.035)), -0.15),  # soft snare
        "p": (0.8 * hiss(900, 2400, 0.05, 0.008), 0.1),  # clap
        "h": (0.2 * hiss(6500, 10000, 0.018), 0.4),  # closed hat
        "o": (0.18 * hiss(6000, 10000, 0.08), 0.4),  # open hat
        "c": (0.3 * hiss(3500, 8500, 0.42), -0.4),  # crash
        "z": (0.2 * hiss(4500, 8000, 0.03, 0.015), -0.5),  # shaker
        "j": (together(0.12 * metal(3100, 0.09), 0.13 * hiss(6000, 10000, 0.06, 0.006)), 0.5),  # jingles
        "t": (0.6 * skin(250, 160, 0.09), -0.45),  # high tom
        "m": (0.65 * skin(190, 118, 0.1), 0),  # middle tom
        "l": (0.75 * skin(140, 82, 0.13), 0.4),  # low tom
        "d": (together(0.3 * skin(620, 430, 0.028), 0.25 * hiss(1800, 5000, 0.014)), -0.3),  # hand drum's rim
        "w": (0.3 * skin(1100, 930, 0.018), 0.5),  # wood block
        "a": (0.4 * metal(830, 0.12), -0.55),  # anvil
        "v": (0.3 * hiss(2000, 5000, 0.13, 0.08), 0.6),  # steam valve
    }
