"""Writes tests/fixtures/risk.json. It needs scikit-learn, SciPy and statsmodels."""

from typing import Any

import numpy as np
import patsy
import statsmodels.api as sm
from make_fixtures import write
from scipy import special, stats
from sklearn import calibration, isotonic, metrics
from statsmodels.genmod.generalized_linear_model import GLMResults
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import proportion_confint


def regression(y: np.ndarray, terms: np.ndarray, offset: np.ndarray | None = None) -> GLMResults:
    return sm.GLM(y, terms, family=sm.families.Binomial(), offset=offset).fit(tol=1e-13)


def spline(y: np.ndarray, x: np.ndarray, shares: list[float]) -> list[list[float]]:
    knots = np.quantile(x, shares, method="inverted_cdf")

    def basis(values: np.ndarray) -> np.ndarray:
        return np.asarray(patsy.cr(values, knots=knots[1:-1], lower_bound=knots[0], upper_bound=knots[-1]))

    probabilities = np.array([0.1, 0.3, 0.5, 0.7])
    fitted = regression(y, basis(x)).get_prediction(basis(special.logit(probabilities)), which="linear")
    return np.column_stack([probabilities, fitted.predicted, fitted.se]).tolist()


def case(seed: int, rows: int, shift: float, decimals: int, shares: list[float]) -> dict[str, Any]:
    random = np.random.default_rng(seed)
    p = np.clip(special.expit(random.normal(-0.5, 1.5, rows)).round(decimals), 0.01, 0.99)
    x = special.logit(p)
    y = (random.random(rows) < special.expit(0.8 * x + shift)).astype(int)
    large, line = regression(y, np.ones(rows), x), regression(y, sm.add_constant(x))
    brier = metrics.brier_score_loss(y, p)
    best = metrics.brier_score_loss(y, isotonic.IsotonicRegression().fit_transform(p, y))
    observed, predicted = calibration.calibration_curve(y, p, n_bins=10, strategy="quantile")
    sizes = np.bincount(np.searchsorted(np.percentile(p, range(10, 100, 10)), p))
    (tp, fn), (fp, tn) = table = metrics.confusion_matrix(y, p >= 0.3, labels=[1, 0])
    model = {
        "auc_p": stats.mannwhitneyu(p[y == 1], p[y == 0], use_continuity=False, method="asymptotic").pvalue,
        "point": {
            "kappa": metrics.cohen_kappa_score(y, p >= 0.3),
            "fnr": fn / (tp + fn),
            "tpr_ci": proportion_confint(tp, tp + fn, method="beta"),
            "dor_ci": Table2x2(table).oddsratio_confint(),
            "lr_positive_ci": Table2x2(table).riskratio_confint(),
            "lr_negative_ci": Table2x2([[fn, tp], [tn, fp]]).riskratio_confint(),
            "net_benefit": np.mean((p >= 0.3) * (y - (1 - y) * 3 / 7)),
        },
        "calibration": {
            "brier": brier,
            "log_loss": metrics.log_loss(y, p),
            "oe_ratio": y.sum() / p.sum(),
            "intercept_ci": large.conf_int()[0].tolist(),
            "slope_ci": line.conf_int()[1].tolist(),
            "miscalibration": brier - best,
            "ece": np.average(abs(observed - predicted), weights=sizes[sizes > 0]),
        },
        "recalibration": {"intercept": line.params[0], "slope": line.params[1]},
    }
    return {"labels": y.tolist(), "scores": p.tolist(), "model": model, "spline": spline(y, x, shares)}


if __name__ == "__main__":
    write(
        "risk.json", [case(1, 67, 0.5, 4, [0.1, 0.5, 0.9]), case(2, 403, -0.7, 2, [0.05, 0.35, 0.65, 0.95])]
    )
