"""Writes www/samples/*.csv. Run: pip install scikit-learn && python scripts/make_examples.py"""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SAMPLES = Path(__file__).parent.parent / "www" / "samples"


def write(name: str, columns: dict[str, Iterable[object]]) -> None:
    with open(SAMPLES / f"{name}.csv", "w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def digits(values: Sequence[float], count: int) -> list[str]:
    return [f"{value:.{count}g}" for value in values]


def biopsies() -> None:
    data = load_breast_cancer()
    features = dict(zip(data.feature_names, data.data.T, strict=True))
    diagnosis = data.target_names[data.target]
    markers = {name: digits(features[name], 6) for name in ["worst symmetry", "concavity error"]}
    write("biopsies", {"diagnosis": diagnosis, **markers})
    write(
        "measurements",
        {"diagnosis": diagnosis, **{name: digits(values, 6) for name, values in features.items()}},
    )

    # With all 30 features both curves hug the corner, and there is little to see.
    few = np.column_stack(
        [features[f"mean {name}"] for name in ["texture", "smoothness", "symmetry", "compactness"]]
    )
    malignant = diagnosis == "malignant"
    splits = list(StratifiedKFold(5, shuffle=True, random_state=0).split(few, malignant))
    fold = np.zeros(len(few), dtype=int)
    for number, (_, held_out) in enumerate(splits, start=1):
        fold[held_out] = number
    learners = {
        "logistic regression": make_pipeline(StandardScaler(), LogisticRegression()),
        "naive Bayes": GaussianNB(),
    }
    scores = {
        name: digits(cross_val_predict(learner, few, malignant, cv=splits, method="predict_proba")[:, 1], 5)
        for name, learner in learners.items()
    }
    write("classifiers", {"diagnosis": diagnosis, "fold": fold, **scores})


def payments() -> None:
    random = np.random.default_rng(7)
    rows = 10_000
    fraud = random.permutation(rows) < 100
    shared = random.normal(size=rows)

    def probability(separation: float) -> list[str]:
        signal = 0.7 * shared + np.sqrt(1 - 0.7**2) * random.normal(size=rows) + separation * fraud
        log_odds = np.log(1 / 99) + separation * signal - separation**2 / 2
        return digits(1 / (1 + np.exp(-log_odds)), 3)

    label = np.where(fraud, "fraud", "legitimate")
    write("payments", {"label": label, "new model": probability(2.6), "old model": probability(1.9)})


def spam() -> None:
    random = np.random.default_rng(11)
    is_spam = np.arange(200) < 80
    shared = random.normal(size=200)

    def score(separation: float) -> list[str]:
        noise = 0.6 * shared + 0.8 * random.normal(size=200)
        signal = noise + separation * (is_spam - 0.5)
        return [f"{value:.2f}" for value in 1 / (1 + np.exp(-0.85 * signal))]

    label = np.where(is_spam, "spam", "real")
    write("spam", {"label": label, "new filter": score(2.0), "old filter": score(1.1)})


def twenty() -> None:
    sick = [0.95, 0.9, 0.8, 0.75, 0.6, 0.55, 0.45, 0.3]
    healthy = [0.85, 0.65, 0.55, 0.5, 0.4, 0.35, 0.25, 0.2, 0.2, 0.15, 0.1, 0.05]
    columns = {"label": ["sick"] * len(sick) + ["healthy"] * len(healthy), "test score": sick + healthy}
    write("twenty", columns)
    steps = np.arange(20, 0, -1) / 20
    coin = np.random.default_rng(2).permutation(steps)
    write("extremes", {**columns, "perfect test": steps, "coin flip": coin})


def parts() -> None:
    sound = {0.5: 40, 0.6: 350, 0.7: 1600, 0.8: 4000, 0.9: 4000}
    faulty = {0.3: 2, 0.4: 3, 0.5: 2, 0.6: 2, 0.7: 1}
    label = ["sound"] * len(sound) + ["faulty"] * len(faulty)
    write(
        "parts", {"label": label, "quality": [*sound, *faulty], "count": [*sound.values(), *faulty.values()]}
    )


def handwriting() -> None:
    data = load_digits()
    # Trained on few rows, so that the matrix has mistakes to look at.
    train, test = slice(0, 300), slice(-900, None)
    learner = make_pipeline(StandardScaler(), LogisticRegression(C=0.05))
    scores = learner.fit(data.data[train], data.target[train]).predict_proba(data.data[test])
    columns = {f"model_{digit}": digits(scores[:, digit], 3) for digit in range(10)}
    write("digits", {"label": data.target[test], **columns})


def fingerprints() -> None:
    random = np.random.default_rng(4)
    member = np.arange(400) < 200
    match = np.clip(random.normal(np.where(member, 66, 36), 12), 0, 100).round().astype(int)
    write("fingerprints", {"label": np.where(member, "member", "stranger"), "match": match})


def rare() -> None:
    random = np.random.default_rng(3)
    sick = random.permutation(400) < 20
    tests = {f"test {at + 1}": digits(random.normal(size=400) + 0.75 * sick, 3) for at in range(4)}
    write("rare", {"label": np.where(sick, "sick", "healthy"), **tests})


def loans() -> None:
    random = np.random.default_rng(7)
    customer = random.integers(0, 1600, 4000)
    region = random.choice(["north", "south", "coast"], 1600, p=[0.5, 0.35, 0.15])[customer]
    risk = random.normal(size=1600)[customer] + 0.6 * random.normal(size=4000)
    defaults = random.random(4000) < 1 / (1 + np.exp(1.7 - 1.4 * risk))
    # Both models overrate the risk in the south, and both drift upwards during the year.
    day = random.integers(0, 365, 4000)
    shift = 0.8 * (region == "south") + 0.5 * day / 365 - 2.0

    def score(noise: float) -> list[str]:
        return digits(1 / (1 + np.exp(-shift - 1.2 * (risk + noise * random.normal(size=4000)))), 3)

    columns = {
        "label": np.where(defaults, "default", "repaid"),
        "new score": score(0.4),
        "old score": score(0.9),
        "region": region,
        "age": random.integers(20, 76, 1600)[customer],
        "date": (np.datetime64("2025-01-01") + day).astype(str),
        "customer": [f"c{number}" for number in customer],
        "amount": (100 * np.exp(random.normal(3, 0.8, 4000)).round()).astype(int),
        "split": np.where(customer % 5 < 2, "valid", "test"),
    }
    write("loans", columns)


def risks() -> None:
    random = np.random.default_rng(5)
    log_odds = random.normal(-1.6, 1.3, 1500)
    sick = random.random(1500) < 1 / (1 + np.exp(-log_odds))
    # The imported model ranks the patients in the same way, but was fitted where the disease is more common.
    shifts = {"local model": 0, "imported model": 1.5}
    scores = {name: digits(1 / (1 + np.exp(-log_odds - shift)), 4) for name, shift in shifts.items()}
    write("risks", {"label": np.where(sick, "sick", "healthy"), **scores})


def rollout() -> None:
    random, rows = np.random.default_rng(11), 2400
    cancels = random.random(rows) < 0.35
    device = random.choice(["phone", "laptop", "tablet"], rows, p=[0.5, 0.34, 0.16])
    shared = random.normal(size=rows)

    def probability(separation: np.ndarray | float) -> list[str]:
        z = separation * (cancels - 0.5) + 0.75 * shared + 0.66 * random.normal(size=rows)
        return digits(1 / (1 + np.exp(0.6 - 1.4 * z)), 3)

    columns = {
        "label": np.where(cancels, "cancels", "stays"),
        "current score": probability(1.25),
        # The candidate was trained on few tablets.
        "candidate score": probability(np.where(device == "tablet", 0.55, 1.85)),
        "device": device,
        "plan": random.choice(["basic", "family", "premium"], rows),
        "age": random.integers(18, 80, rows),
    }
    write("rollout", columns)


if __name__ == "__main__":
    biopsies()
    payments()
    spam()
    twenty()
    parts()
    handwriting()
    fingerprints()
    rare()
    loans()
    risks()
    rollout()
