"""Trains a small classifier, and survives the loss of its machine. It needs only Python's own library.

    spotbatch run job.yaml --resumable -- python3 train.py

Each unit of the job tries one learning rate. Everything that spotbatch needs is in `restore`, `save`, `save_if_asked`
and the last lines of `main`.
"""

import json
import math
import os
import pickle
import random
import sys
import time
from pathlib import Path

CONTROL = Path(os.environ["SPOTBATCH_CONTROL"])
# Stands for the time that a step of a real model takes, so that there is time to interrupt it.
STEP_SECONDS = float(os.environ.get("STEP_SECONDS", "0.005"))
TRUE_WEIGHTS = [1.5, -2.0, 0.5, 3.0]


def restore():
    folder = os.environ.get("SPOTBATCH_RESTORED")
    return pickle.loads(Path(folder, "state.pickle").read_bytes()) if folder else None


def save(state):
    (CONTROL / "saving" / "state.pickle").write_bytes(pickle.dumps(state))
    (CONTROL / "saving").rename(CONTROL / "saved")


def save_if_asked(state):
    if not (CONTROL / "save").exists():
        return
    (CONTROL / "save").rename(CONTROL / "saving")
    save(state)
    if (CONTROL / "stop").exists():
        print(f"stopped at step {state['step']}", flush=True)
        sys.exit(0)


def dot(weights, features):
    return sum(weight * feature for weight, feature in zip(weights, features))


def sample(rng):
    features = [rng.gauss(0, 1) for _ in TRUE_WEIGHTS]
    return features, dot(TRUE_WEIGHTS, features) + rng.gauss(0, 0.5) > 0


def train_one_step(state, rate):
    """Logistic regression with momentum."""
    features, label = sample(state["rng"])
    error = (1 + math.tanh(dot(state["weights"], features) / 2)) / 2 - label
    state["velocity"] = [0.9 * speed + error * feature for speed, feature in zip(state["velocity"], features)]
    state["weights"] = [weight - rate * speed for weight, speed in zip(state["weights"], state["velocity"])]
    state["step"] += 1
    time.sleep(STEP_SECONDS)


def accuracy(weights):
    rng = random.Random(0)
    samples = [sample(rng) for _ in range(1000)]
    return sum((dot(weights, features) > 0) == label for features, label in samples) / len(samples)


def main():
    rate = float(os.environ["SPOTBATCH_ITEM"])
    steps = json.loads(os.environ["SPOTBATCH_PARAMS"])["steps"]
    # The optimiser's velocity and the random generator are state too: without them a resumed run would differ.
    state = restore() or {"step": 0, "weights": [0.0] * 4, "velocity": [0.0] * 4, "rng": random.Random(1)}
    print(f"process {os.getpid()} begins at step {state['step']}", flush=True)

    while state["step"] < steps:
        train_one_step(state, rate)
        (CONTROL / "progress").write_text(f"{state['step'] / steps} step {state['step']}")
        save_if_asked(state)

    result = {"weights": state["weights"], "accuracy": accuracy(state["weights"])}
    (CONTROL / "result.json").write_text(json.dumps(result))
    # The finished model is saved unasked, once the worker has taken any earlier save.
    while (CONTROL / "saved").exists():
        time.sleep(0.01)
    (CONTROL / "saving").mkdir()
    save(state)
    (CONTROL / "done").touch()


if __name__ == "__main__":
    main()
