"""Writes the reference values in tests/fixtures. It needs scikit-learn."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
from sklearn import metrics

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
