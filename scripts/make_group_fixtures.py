"""Writes tests/fixtures/groups.json from the loans. It needs Fairlearn, scikit-learn and statsmodels."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from fairlearn import metrics as fair
from make_fixtures import write
from sklearn import metrics
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

LOANS = pd.read_csv(Path(__file__).parent.parent / "www/samples/loans.csv")
TRUTH, PREDICTED = LOANS["label"] == "default", LOANS["new score"] >= 0.3
RATES = {
    "tpr": fair.true_positive_rate,
    "fpr": fair.false_positive_rate,
    "precision": metrics.precision_score,
    "flagged": fair.selection_rate,
}


def grouped(option: str, groups: pd.Series) -> dict[str, Any]:
    frame = fair.MetricFrame(metrics=RATES, y_true=TRUTH, y_pred=PREDICTED, sensitive_features=groups)
    reference = groups == groups.value_counts().idxmax()

    def group(name: str) -> dict[str, Any]:
        own = groups == name
        counts = [
            count
            for rows in (own, reference)
            for count in ((PREDICTED & ~TRUTH & rows).sum(), (~TRUTH & rows).sum())
        ]
        interval = list(confint_proportions_2indep(*counts, method="newcomb"))
        return {
            "name": name,
            "auc": metrics.roc_auc_score(TRUTH[own], LOANS["new score"][own]),
            "oe_ratio": TRUTH[own].sum() / LOANS["new score"][own].sum(),
            "point": frame.by_group.loc[name].to_dict(),
            "versus": None if own.equals(reference) else {"fpr": {"difference_ci": interval}},
        }

    model = {
        "gaps": frame.difference().to_dict(),
        "groups": [group(name) for name in sorted(groups.unique())],
    }
    return {"options": [["group", option]], "model": model}


def clustered_rate(hits: pd.Series, rows: pd.Series) -> list[float]:
    """The effective sample size comes from the cluster-robust variance of a mean, over all customers."""
    residuals = (hits - hits[rows].mean()).where(rows, 0.0).astype(float)
    fit = sm.OLS(residuals, np.ones(len(rows))).fit(
        cov_type="cluster", cov_kwds={"groups": LOANS["customer"].factorize()[0]}
    )
    share, variance = hits[rows].mean(), (fit.bse.iloc[0] * len(rows) / rows.sum()) ** 2
    effective = share * (1 - share) / variance
    return list(proportion_confint(share * effective, effective, method="wilson"))


def obuchowski(scores: np.ndarray) -> list[float]:
    """This follows the sums of Obuchowski (1997), from the table of all pairs."""
    pairs = np.sign(scores[TRUTH][:, None] - scores[~TRUTH]) / 2 + 0.5
    auc = pairs.mean()
    sums = [
        pd.Series(pairs.mean(axis=axis) - auc).groupby(LOANS["customer"][rows].to_numpy()).sum() / rows.sum()
        for axis, rows in ((1, TRUTH), (0, ~TRUTH))
    ]
    clusters = LOANS["customer"].nunique()
    variance = sum(len(part) / (len(part) - 1) * (part**2).sum() for part in sums)
    variance += 2 * clusters / (clusters - 1) * (sums[0] * sums[1]).sum()
    return [auc + side * 1.959963984540054 * variance**0.5 for side in (-1, 1)]


def clustered() -> dict[str, Any]:
    point = {"fpr_ci": clustered_rate(PREDICTED, ~TRUTH), "precision_ci": clustered_rate(TRUTH, PREDICTED)}
    model = {"auc_ci": obuchowski(LOANS["new score"].to_numpy()), "point": point}
    return {"options": [["cluster", "customer"]], "model": model}


if __name__ == "__main__":
    dates = pd.to_datetime(LOANS["date"])
    weeks = dates.dt.strftime("%G-W%V")
    cases = [grouped("region", LOANS["region"]), grouped("date", dates.dt.strftime("%Y-%m"))]
    cases += [
        grouped("date:quarter", dates.dt.year.astype(str) + "-Q" + dates.dt.quarter.astype(str)),
        clustered(),
    ]
    cases.append(
        {
            "options": [["group", "date:week"]],
            "model": {"groups": [{"name": it} for it in sorted(weeks.unique())]},
        }
    )
    write("groups.json", cases)
