"""Makes an effect from its recipe in sounds.txt."""

import numpy as np

from synth import RATE, Samples, Spectrum, band, clock, gate, oscillate, pulse, together, triangle

# Each wave's harmonics, and the strength that balances it against the others.
WAVES: dict[str, tuple[Spectrum, float]] = {
    "square": (pulse(0.5), 0.9),
    "pulse": (pulse(0.25), 0.85),
    "triangle": (triangle, 0.8),
}


def sweep(wave: str, start: float, end: float, seconds: float, sustain: float) -> Samples:
    """It fades to `sustain`. Noise takes a new level at each of its cycles."""
    time = clock(seconds)
    hertz = start * (end / start) ** (time / seconds)
    if wave == "noise":
        cycles = (np.cumsum(hertz) / RATE).astype(int)
        sound = band(np.random.RandomState(1).uniform(-1, 1, cycles[-1] + 1)[cycles], 30, 8000)
    else:
        spectrum, strength = WAVES[wave]
        sound = strength * oscillate(spectrum, hertz, 7000)
    return sound * (1 - (1 - sustain) * time / seconds) * gate(time, 0.0015, 0.004)


def render(recipe: str) -> Samples:
    layers = []
    for layer in recipe.split("+"):
        parts = [part.split(":") for part in layer.split()]
        sweeps = [
            sweep(wave, float(start), float(end), float(seconds), 0.6 if index < len(parts) else 0)
            for index, (wave, start, end, seconds) in enumerate(parts, 1)
        ]
        layers.append(np.concatenate(sweeps))
    # Layers that peak together are rounded off, which leaves room for a loud blast.
    return np.tanh(together(*layers)) if len(layers) > 2 else together(*layers)
