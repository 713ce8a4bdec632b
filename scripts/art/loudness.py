"""Loudness and true peak, after ITU-R BS.1770, which EBU R128 uses."""

from functools import cache

import numpy as np

from synth import RATE, Samples

# The K-weighting's two filters, as the standard gives them for 48 kHz.
FILTERS = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)


def quick_size(length: int) -> int:
    """A length with small factors alone, which transforms fast."""
    return min(factor << (length // factor).bit_length() for factor in (8, 9, 10, 12, 14))


@cache
def weighting(size: int) -> Samples:
    turn = np.exp(2j * np.pi * np.fft.rfftfreq(size, 1 / RATE) / 48000)
    responses = [np.polyval(above, turn) / np.polyval(below, turn) for above, below in FILTERS]
    return np.abs(np.prod(responses, axis=0)).astype(np.float32)


def powers(samples: Samples, seconds: float) -> Samples:
    """The weighted power of each stretch of this length, overlapping by three quarters."""
    window = round(seconds * RATE)
    length = max(samples.shape[-1], window)
    size = quick_size(length)
    weighted = np.fft.irfft(np.fft.rfft(np.atleast_2d(samples), size) * weighting(size), size)
    energy = np.append(0, np.cumsum((weighted[:, :length] ** 2).sum(axis=0), dtype=np.float64))
    return (energy[window :: window // 4] - energy[: -window : window // 4]) / window


def lufs(power: float) -> float:
    return float(10 * np.log10(power) - 0.691)


def integrated(samples: Samples) -> float:
    """In LUFS, without the silences."""
    blocks = powers(samples, 0.4)
    blocks = blocks[blocks > 10 ** ((-70 + 0.691) / 10)]
    return lufs(blocks[blocks > blocks.mean() / 10].mean())


def loudest(samples: Samples) -> float:
    """Of the loudest tenth of a second, in LUFS. Many effects are shorter than the standard's window."""
    return lufs(powers(samples, 0.1).max())


def true_peak(samples: Samples) -> float:
    """In dBTP: the peak at four times the rate."""
    size = quick_size(samples.shape[-1])
    return float(20 * np.log10(4 * np.abs(np.fft.irfft(np.fft.rfft(samples, size), 4 * size)).max()))


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))
