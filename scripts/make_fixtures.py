"""Writes the reference values in tests/fixtures. It needs scikit-learn, and a build."""

import json
import subprocess
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"


def at_threshold(
    y: np.ndarray, score: np.ndarray, weight: np.ndarray | None, threshold: float
) -> dict[str, float]:
    flagged = (score >= threshold).astype(int)
    given = {"y_true": y, "y_pred": flagged, "sample_weight": weight}
    tn, fp, fn, tp = metrics.confusion_matrix(**given).ravel().tolist()
    lr_positive, lr_negative = metrics.class_likelihood_ratios(**given)
    return {
        "threshold": threshold,
        "tp": tp,
        "fn": fn,
        "fp": fp,
        "tn": tn,
        "tpr": metrics.recall_score(**given),
        "specificity": metrics.recall_score(**given, pos_label=0),
        "precision": metrics.precision_score(**given),
        "npv": metrics.precision_score(**given, pos_label=0),
        "accuracy": metrics.accuracy_score(**given),
        "balanced_accuracy": metrics.balanced_accuracy_score(**given),
        "youden": metrics.balanced_accuracy_score(**given, adjusted=True),
        "f1": metrics.f1_score(**given),
        "f_beta": metrics.fbeta_score(**given, beta=2),
        "jaccard": metrics.jaccard_score(**given),
        "mcc": metrics.matthews_corrcoef(**given),
        "lr_positive": lr_positive,
        "lr_negative": lr_negative,
    }


def binary_case(seed: int, rows: int, prevalence: float, decimals: int, is_weighted: bool) -> dict[str, Any]:
    random = np.random.default_rng(seed)
    y = (random.permutation(rows) < prevalence * rows).astype(int)
    score = np.round(random.normal(size=rows) + 0.9 * y, decimals)
    weight = np.round(random.exponential(size=rows), 2) + 0.25 if is_weighted else None
    fpr, tpr, thresholds = metrics.roc_curve(y, score, sample_weight=weight, drop_intermediate=False)
    return {
        "y": y.tolist(),
        "score": score.tolist(),
        "weight": None if weight is None else weight.tolist(),
        "auc": metrics.roc_auc_score(y, score, sample_weight=weight),
        "average_precision": metrics.average_precision_score(y, score, sample_weight=weight),
        "partial_auc": [
            [x, metrics.roc_auc_score(y, score, sample_weight=weight, max_fpr=x)] for x in (0.05, 0.37)
        ],
        "roc": np.column_stack([thresholds, fpr, tpr])[1:].tolist(),
        "points": [at_threshold(y, score, weight, threshold) for threshold in (-0.25, 0.0, 0.6)],
    }


def classes_case(seed: int, rows: int, classes: int, votes: int) -> dict[str, Any]:
    """The scores are shares of a few votes, so that they tie and add up to one."""
    random = np.random.default_rng(seed)
    y = np.concatenate([np.arange(classes), random.integers(classes, size=rows) // 2 * 2 % classes])
    chances = (1 + classes / 2 * np.eye(classes)[y]) / (1.5 * classes)
    scores = random.multinomial(votes, chances) / votes
    predicted = scores.argmax(axis=1)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(y, predicted)
    expected = {
        "matrix": metrics.confusion_matrix(y, predicted).tolist(),
        "accuracy": metrics.f1_score(y, predicted, average="micro"),
        "precision": precision.tolist(),
        "recall": recall.tolist(),
        "f1": f1.tolist(),
        "macro_f1": metrics.f1_score(y, predicted, average="macro"),
        "auc": metrics.roc_auc_score(y, scores, multi_class="ovr", average=None).tolist(),
        "macro_auc": metrics.roc_auc_score(y, scores, multi_class="ovr"),
        "hand_till_auc": metrics.roc_auc_score(y, scores, multi_class="ovo"),
    }
    return {"y": y.tolist(), "scores": scores.tolist(), "expected": expected}


class Network(MLPClassifier):
    """Starts from the weights that src/learn/network.rs starts from."""

    def _init_coef(self, fan_in: int, fan_out: int, dtype: type) -> tuple[np.ndarray, np.ndarray]:
        inputs = self.n_features_in_ + 1
        first = 1 + (fan_in * inputs if fan_out == 1 else 0)
        places = np.arange(first, first + fan_out * (fan_in + 1))
        weights = (np.sin(places**2) / np.sqrt(inputs)).reshape(fan_out, fan_in + 1).T
        return weights[:-1].copy(), weights[-1].copy()


def few_rows_svm(train: np.ndarray, y: np.ndarray, asked: np.ndarray) -> np.ndarray:
    rows = [*np.flatnonzero(y == 0)[:2], np.flatnonzero(y == 1)[0]]
    svm = make_pipeline(StandardScaler(), SVC(C=2, gamma=0.3, tol=1e-9)).fit(train[rows], y[rows])
    return expit(svm.decision_function(asked))


def learners_case(seed: int, rows: int, features: int) -> dict[str, Any]:
    """The rows that are asked about lie elsewhere, so scaling by them would show."""
    random = np.random.default_rng(seed)
    y = (random.random(rows) < 0.35).astype(int)
    scales = 10.0 ** np.arange(features)
    train = np.round((random.normal(size=(rows, features)) + 0.8 * y[:, None]) * scales, 4)
    asked = np.round((random.normal(size=(30, features)) * 1.5 + 0.7) * scales, 4)
    # Between equally good splits scikit-learn picks at random, so rows for which that matters are left out.
    trees = [DecisionTreeClassifier(max_depth=3, random_state=state).fit(train, y) for state in range(20)]
    asked = asked[np.ptp([tree.predict_proba(asked)[:, 1] for tree in trees], axis=0) == 0]
    learners = {
        "logistic": LogisticRegression(tol=1e-12, max_iter=10_000),
        "nearest": KNeighborsClassifier(1),
        "five_nearest": KNeighborsClassifier(5),
        "tree": DecisionTreeClassifier(max_depth=3, random_state=0),
    }
    scores = {
        name: make_pipeline(StandardScaler(), learner).fit(train, y).predict_proba(asked)[:, 1].tolist()
        for name, learner in learners.items()
    }
    if features == 2:
        polynomial = [StandardScaler(), PolynomialFeatures(3, include_bias=False), StandardScaler()]
        fitted = make_pipeline(*polynomial, LogisticRegression(C=10, tol=1e-12, max_iter=10_000)).fit(
            train, y
        )
        scores["polynomial"] = fitted.predict_proba(asked)[:, 1].tolist()
    scaler = StandardScaler().fit(train)
    x, other = scaler.transform(train), scaler.transform(asked)
    order = np.argsort(np.arange(rows) * 0x9E3779B9 % 2**32)
    perceptron = Perceptron(max_iter=7, tol=None, shuffle=False).fit(x[order], y[order])
    scores["perceptron"] = expit(
        perceptron.decision_function(other) / np.linalg.norm(perceptron.coef_)
    ).tolist()
    scores["svm"] = expit(SVC(C=2, gamma=0.3, tol=1e-9).fit(x, y).decision_function(other)).tolist()
    scores["svm_of_three_rows"] = few_rows_svm(train, y, asked).tolist()
    network = Network(
        (4,), "tanh", alpha=0, batch_size=rows, learning_rate_init=0.03, max_iter=80, n_iter_no_change=80
    )
    scores["network"] = network.fit(x, y).predict_proba(other)[:, 1].tolist()
    return {"y": y.tolist(), "train": train.tolist(), "asked": asked.tolist(), "scores": scores}


def svm_cases() -> list[dict[str, Any]]:
    """Trains every setting that the page's sliders offer, on the points that the built core simulates."""
    script = """
        const core = (await import("./build/wasm/glue.js")).newGlue();
        core.initSync({ module: (await import("node:fs")).readFileSync("build/wasm/core_bg.wasm") });
        const plane = (name) => new core.Session().query({ simulated_plane: [name, 1] }).simulated_plane;
        const names = ["blobs", "moons", "ring", "xor"];
        console.log(JSON.stringify(names.map((name) => [name, plane(name).points])));
    """
    planes = subprocess.check_output(
        ["node", "--input-type=module", "-e", script], cwd=FIXTURES.parent.parent
    )
    cases = []
    for pattern, rows in json.loads(planes):
        points = np.array(rows, dtype=float)
        x, y, is_test = points[:, :2], points[:, 2], points[:, 3] == 1
        for c, gamma in product(
            [0.001, 0.01, 0.1, 1, 10, 100, 1000], [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
        ):
            svm = make_pipeline(StandardScaler(), SVC(C=c, gamma=gamma, tol=1e-9)).fit(
                x[~is_test], y[~is_test]
            )
            margins = svm.decision_function(x[is_test])
            tn, fp, fn, tp = metrics.confusion_matrix(y[is_test], margins >= 0).ravel().tolist()
            auc = round(metrics.roc_auc_score(y[is_test], margins), 6)
            scores = expit(margins[:3]).round(10).tolist()
            cases.append(
                {
                    "pattern": pattern,
                    "c": c,
                    "gamma": gamma,
                    "confusion": [tp, fn, fp, tn],
                    "auc": auc,
                    "scores": scores,
                }
            )
    return cases


def write(name: str, cases: list[dict[str, Any]]) -> None:
    lines = ",\n".join(json.dumps(case, allow_nan=False) for case in cases)
    (FIXTURES / name).write_text(f'{{"scikit-learn": "{sklearn.__version__}", "cases": [\n{lines}\n]}}\n')


if __name__ == "__main__":
    designs = [(40, 0.5, 6), (200, 0.1, 1), (150, 0.8, 0), (300, 0.3, 2)]
    write(
        "sklearn.json",
        [
            binary_case(seed, *design, is_weighted)
            for seed, design in enumerate(designs)
            for is_weighted in (False, True)
        ],
    )
    write("sklearn_classes.json", [classes_case(1, 60, 3, 8), classes_case(2, 300, 7, 16)])
    write("sklearn_learners.json", [learners_case(1, 200, 2), learners_case(2, 300, 4)])
    write("sklearn_svm.json", svm_cases())
