"""Bakes sounds.txt to WAV, and the scores in music/ to Ogg, each at its loudness."""

import io
import wave
from pathlib import Path

import numpy as np

import effects
import loudness
import mixdown
import score
import vorbis
from pixels import HERE, lines
from synth import RATE, Samples

# The game's default music setting takes 3.9 dB off this.
MUSIC_LUFS = -16
HIGHEST_PEAK = -1


def wav(name: str, samples: Samples) -> bytes:
    if (peak := loudness.true_peak(samples)) > HIGHEST_PEAK:
        raise ValueError(f"{name} peaks at {peak:.1f} dBTP, over {HIGHEST_PEAK}")
    out = io.BytesIO()
    with wave.open(out, "wb") as writer:
        writer.setparams((samples.ndim, 2, RATE, 0, "NONE", ""))
        writer.writeframes(np.round(samples.T * 32767).astype(np.int16).tobytes())
    return out.getvalue()


def bake_sounds(sounds: Path) -> None:
    for line in lines("sounds.txt"):
        name, level, recipe = line.split(" ", 2)
        samples = effects.render(recipe)
        samples *= loudness.gain(float(level) - loudness.loudest(samples))
        (sounds / f"{name}.wav").write_bytes(wav(name, samples))


def round_off(samples: Samples) -> Samples:
    """Bends the few peaks over a half towards three quarters, since Vorbis makes peaks higher."""
    straight = np.clip(samples, -0.5, 0.5)
    return straight + 0.25 * np.tanh((samples - straight) / 0.25)


def bake_track(music: Path, name: str, scores: str = "music") -> None:
    samples = mixdown.render(score.read(name, scores))
    samples *= loudness.gain(MUSIC_LUFS - loudness.integrated(samples))
    (music / f"{name}.ogg").write_bytes(vorbis.encode(wav(name, round_off(samples))))
    print(f"{name}: {samples.shape[1] / RATE:.1f} s")


def bake_music(music: Path) -> None:
    for source in sorted((HERE / "music").glob("*.txt")):
        bake_track(music, source.stem)
