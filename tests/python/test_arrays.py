"""An array means what it means to scikit-learn, pandas and NumPy."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from roc_explorer import explore, report

ROWS = 120
random = np.random.default_rng(1)
Y = random.integers(2, size=ROWS)
MARGINS = random.normal(2 * Y - 1)
P = np.c_[1 / (1 + np.exp(MARGINS)), 1 / (1 + np.exp(-MARGINS))]
PETS = np.array(["cat", "dog"])[Y]
Y3 = random.integers(3, size=ROWS)
ODDS = np.exp(random.normal(np.eye(3)[Y3] * [1, 2, 3]))
P3 = ODDS / ODDS.sum(axis=1, keepdims=True)


def auc(is_positive, scores):
    """Compares every pair of a positive and a negative case."""
    return (np.sign(scores[is_positive == 1, None] - scores[is_positive == 0]).mean() + 1) / 2


AUC = auc(Y, P[:, 1])


def aucs(widget):
    return [model["auc"] for model in widget.report["models"]]


@pytest.mark.parametrize(
    "classes",
    [
        (0, 1),
        (False, True),
        (1, 2),
        (-1, 1),
        (0.5, 1.5),
        ("no", "yes"),
        ("cat", "dog"),
        ("Dog", "cat"),
        ("10", "9"),
        ("case", "control"),
        ("not spam", "spam"),
        ("<=50K", ">50K"),
        ("Z+", "a+"),
    ],
    ids=str,
)
def test_two_columns_are_one_model_in_the_order_of_the_classes(classes):
    assert aucs(explore(np.array(classes)[Y], P)) == pytest.approx([AUC])


@pytest.mark.parametrize(("labels", "positive", "column"), [(PETS, "cat", 0), (Y + 1, 2, 1), (Y, False, 0)])
def test_the_positive_class_has_its_own_column(labels, positive, column):
    [model] = report(labels, P, positive=positive, threshold=0.8).json["models"]
    assert model["point"]["tp"] == np.sum((Y == column) & (P[:, column] >= 0.8))


SHIFTS = random.normal(size=(ROWS, 1)) * 5
ONE_MODEL = {
    "nested lists": (Y, P.tolist()),
    "float32": (Y, P.astype(np.float32)),
    "one column": (Y, P[:, 1:]),
    "a frame of one column": (Y, pd.DataFrame(P[:, 1])),
    "logits": (Y, np.log(P) + SHIFTS),
    "logits of words": (PETS, np.log(P) + SHIFTS),
    "log probabilities": (Y + 1, np.log(P)),
    "a pandas frame": (Y + 1, pd.DataFrame(P)),
    "a polars frame": (PETS, pl.DataFrame(P)),
    "columns named as the classes": (PETS, pd.DataFrame(P[:, ::-1], columns=["dog", "cat"])),
    "columns named as numbered classes": (Y, pd.DataFrame(P[:, ::-1], columns=[1, 0])),
    "names that hold the classes": (PETS, pd.DataFrame(np.log(P), columns=["logit_cat", "logit_dog"])),
    "names that hold other words": (Y, pd.DataFrame(P, columns=["prob_neg", "prob_pos"])),
    "categories in another order": (pd.Series(pd.Categorical(PETS, ["dog", "cat"])), P),
}


@pytest.mark.parametrize("form", ONE_MODEL)
def test_every_form_of_a_model_gives_its_auc(form):
    assert aucs(explore(*ONE_MODEL[form])) == pytest.approx([AUC])


@pytest.mark.parametrize("labels", [Y, PETS], ids=["numbers", "words"])
def test_a_tree_may_give_only_zeros_and_ones(labels):
    assert aucs(explore(labels, P.round())) == pytest.approx([auc(Y, P[:, 1].round())])


@pytest.mark.parametrize("names", [("forest", "weight"), ("model_0", "model_1")])
def test_two_named_models_stay_two(names):
    scores = dict(zip(names, [P[:, 1], P[::-1, 1]], strict=True))
    assert aucs(explore(Y, scores)) == pytest.approx([AUC, auc(Y, P[::-1, 1])])


@pytest.mark.parametrize(
    "classes",
    [
        (0, 1, 2),
        (1, 2, 3),
        (-1, 0, 1),
        ("Oak", "ash", "elm"),
        ("1", "10", "2"),
        ("<5", "Z", "a"),
        ("a|b", "b=c", "c,d"),
    ],
    ids=str,
)
def test_many_columns_are_one_model_in_the_order_of_the_classes(classes):
    [model] = report(np.array(classes)[Y3], P3).json["models"]
    found = dict(zip(model["classes"]["names"], model["classes"]["auc"], strict=True))
    assert found == pytest.approx({str(name): auc(Y3 == at, P3[:, at]) for at, name in enumerate(classes)})


def test_a_named_class_may_have_no_case():
    labels, scores = np.array(["ash", "elm", "oak"])[Y3], pd.DataFrame(P3, columns=["ash", "elm", "oak"])
    widget = explore(labels[Y3 > 0], scores[Y3 > 0], positive="oak")
    assert aucs(widget) == pytest.approx([auc(Y3[Y3 > 0] == 2, P3[Y3 > 0, 2])])


def test_more_numbered_columns_than_classes_are_models():
    scores = pd.DataFrame(np.c_[MARGINS, -MARGINS, MARGINS])
    assert aucs(explore(Y, scores)) == pytest.approx([AUC, 1 - AUC, AUC])


def test_classes_that_would_count_as_one_are_refused():
    with pytest.raises(ValueError, match="letter case"):
        explore(np.array(["A", "a", "b"])[Y3], P3)


def test_only_arrays_take_the_later_class():
    rare_cats = np.array(["cat", "dog"])[(MARGINS > -1).astype(int)]
    assert report(rare_cats, P[:, 1]).json["positive"] == "dog"
    assert report(pd.DataFrame({"label": rare_cats, "score": P[:, 0]})).json["positive"] == "cat"


@pytest.mark.parametrize("classes", [("Dog", "cat"), ("10", "9")], ids=str)
def test_the_later_class_is_the_one_that_numpy_sorts_last(classes):
    found = report(np.array(classes)[Y], P[:, 1]).json
    assert (found["positive"], found["models"][0]["auc"]) == (classes[1], pytest.approx(AUC))


IDS = pd.Index([f"case {at}" for at in range(ROWS)])
LABELS, SCORES = pd.Series(Y, IDS), pd.Series(P[:, 1], IDS)
LEVELS = pd.MultiIndex.from_product([range(ROWS // 2), range(2)], names=["patient", "eye"])


def shuffled(values):
    return values.sample(frac=1, random_state=1)


PAIRED = {
    "series": (LABELS, shuffled(SCORES)),
    "shuffled labels": (shuffled(LABELS), SCORES),
    "a frame of labels": (LABELS.to_frame("label"), shuffled(SCORES)),
    "a dictionary of models": (LABELS, {"forest": shuffled(SCORES)}),
    "a frame of classes": (LABELS, shuffled(pd.DataFrame(P, IDS))),
    "a dictionary of all columns": ({"label": LABELS, "score": shuffled(SCORES)},),
    "several levels": (LABELS.set_axis(LEVELS), shuffled(SCORES.set_axis(LEVELS))),
    "equal indexes with repeats": (LABELS.set_axis(Y), SCORES.set_axis(Y)),
    "only one index": (LABELS[::-1], P[::-1, 1]),
    "pandas and polars": (LABELS[::-1], pl.Series(P[::-1, 1])),
}


@pytest.mark.parametrize("form", PAIRED)
def test_rows_are_paired_by_index(form):
    assert aucs(explore(*PAIRED[form])) == pytest.approx([AUC])


@pytest.mark.parametrize("labels", [Y, Y == 1], ids=["numbers", "booleans"])
def test_rows_without_a_partner_are_counted_as_dropped(labels):
    [model] = report(pd.Series(labels, IDS)[5:], shuffled(SCORES[:-10])).json["models"]
    assert (model["dropped"], model["auc"]) == (15, pytest.approx(auc(Y[5:-10], P[5:-10, 1])))


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        (shuffled(pd.Series(Y)), pd.Series(P[:, 1]), "'score' is just 0, 1, 2"),
        (pd.Series(Y), shuffled(pd.DataFrame(P)), "'label' is just 0, 1, 2"),
        (LABELS.set_axis(Y), shuffled(SCORES.set_axis(Y)), "repeated values"),
        (LABELS, SCORES.add_prefix("other "), "shares no row"),
        (LABELS.set_axis(LEVELS), SCORES.set_axis(LEVELS.swaplevel()), "other levels"),
        (Y, {"a": SCORES, "b": shuffled(SCORES)}, "'label' has no index"),
    ],
)
def test_an_ambiguous_pairing_is_refused(labels, scores, cause):
    with pytest.raises(ValueError, match=f"{cause}.*to_numpy"):
        explore(labels, scores)


IS_MASKED = np.arange(ROWS) % 5 == 0


def masked(values):
    """The masked rows hold a value that would change the result."""
    hidden = np.ma.masked_array(values, copy=True)
    hidden[IS_MASKED] = -999
    hidden[IS_MASKED] = np.ma.masked
    return hidden


MASKED = {
    "two columns": (Y, masked(P)),
    "two logits": (Y, masked(np.log(P) + SHIFTS)),
    "whole numbers": (Y, masked((P * 1e9).round().astype(int))),
    "a list of rows": (Y, list(masked(P))),
    "one column": (Y, masked(P[:, 1:])),
    "a list of rows of one column": (Y, list(masked(P[:, 1:]))),
    "a vector": (Y, {"forest": masked(P[:, 1])}),
    "labels": (masked(Y), P),
    "a list of words": (list(masked(PETS)), P),
}


@pytest.mark.parametrize("form", MASKED)
def test_masked_rows_are_dropped(form):
    [model] = report(*MASKED[form]).json["models"]
    assert (model["dropped"], model["auc"]) == (24, pytest.approx(auc(Y[~IS_MASKED], P[~IS_MASKED, 1])))


def test_masked_rows_of_many_classes_are_dropped():
    [model] = report(Y3, masked(P3)).json["models"]
    expected = [auc(Y3[~IS_MASKED] == at, P3[~IS_MASKED, at]) for at in range(3)]
    assert (model["dropped"], model["classes"]["auc"]) == (24, pytest.approx(expected))


def test_a_masked_float32_still_means_its_shortest_decimal():
    scores = np.ma.masked_array([0.7, 0.1, 0.9], [False, False, True], dtype=np.float32)
    [model] = report([1, 0, 1], scores, threshold=0.7).json["models"]
    assert model["point"]["tp"] == 1


class Tensor:
    """As in PyTorch, NumPy cannot read a tensor that requires a gradient."""

    dtype = "torch.float64"

    def __init__(self, values, requires_grad=True):
        self.values, self.requires_grad, self.ndim = values, requires_grad, np.ndim(values)

    def detach(self):
        return Tensor(self.values, False)

    def cpu(self):
        return self

    def __array__(self, *_, **__):
        if self.requires_grad:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad.")
        return np.asarray(self.values)


Q = P[::-1]
RANKS = np.digitize(P[:, 1], [0.3, 0.7])
WORDS = np.array(["low", "medium", "high"])[RANKS]
GRADES = ["calm", "alert", "acute"]
IS_LOW = P[:, 1] < 0.1
AS_IN_A_FILE = {
    "two matrices": (Y, {"forest": P, "linear": Q}, [AUC, auc(Y, Q[:, 1])]),
    "a matrix and margins": (PETS, {"forest": P, "linear": -MARGINS}, [AUC, 1 - AUC]),
    "two frames": (Y, {"forest": pd.DataFrame(P), "linear": pl.DataFrame(Q)}, [AUC, auc(Y, Q[:, 1])]),
    "a series of lists": (Y, pl.Series(P), [AUC]),
    "ordered words": (Y, list(WORDS), [auc(Y, RANKS)]),
    "a categorical": (Y, pd.Categorical.from_codes(RANKS, GRADES, ordered=True), [auc(Y, RANKS)]),
    "an enum": (Y, pl.Series(np.array(GRADES)[RANKS], dtype=pl.Enum(GRADES)), [auc(Y, RANKS)]),
    "predicted classes": (PETS, np.array(["cat", "dog"])[P.argmax(axis=1)], [auc(Y, P.argmax(axis=1))]),
    "censored": (Y, np.where(IS_LOW, "<0.1", P[:, 1].astype(str)), [auc(Y, np.where(IS_LOW, 0, P[:, 1]))]),
    "NA": (Y, np.where(IS_LOW, "NA", P[:, 1].astype(str)), [auc(Y[~IS_LOW], P[~IS_LOW, 1])]),
    "tensors": (Tensor(Y), Tensor(P), [AUC]),
    "a list of tensors": (Y, list(map(Tensor, P[:, 1])), [AUC]),
    "a list of rows that are tensors": (Y, list(map(Tensor, P)), [AUC]),
    "reversed arrays": (Y.astype(float)[::-1], P[:, 1].copy()[::-1], [AUC]),
    "a reversed float32": (Y[::-1], P[:, 1].astype(np.float32)[::-1], [AUC]),
    "logits named 0 and 1": (Y, {"seed0": MARGINS[::-1], "seed1": MARGINS}, [auc(Y, Q[:, 1]), AUC]),
    "models called no and yes": (Y, {"no": P[:, 1], "yes": Q[:, 1]}, [AUC, auc(Y, Q[:, 1])]),
    "models called 0 and 1": (Y, {0: P[:, 1], 1: Q[:, 1]}, [AUC, auc(Y, Q[:, 1])]),
    "the classes -1 and 0": (Y - 1, P[:, 1], [AUC]),
    "classes in percent": (np.array(["10%", "5%"])[Y], P[:, 1], [AUC]),
    "a missing first row": ([1, *Y], [None, *P.tolist()], [AUC]),
    "the other byte order": (Y.astype(">i4"), P[:, 1].astype(">f8"), [AUC]),
}


@pytest.mark.parametrize("form", AS_IN_A_FILE)
def test_what_scikit_learn_or_the_file_reader_accepts_opens(form):
    *arguments, wanted = AS_IN_A_FILE[form]
    assert aucs(explore(*arguments)) == pytest.approx(wanted)


def test_several_models_may_have_many_classes():
    models = report(Y3, {"forest": P3, "linear": P3[::-1]}).models
    assert list(models) == ["forest", "linear"]
    assert models["linear"].classes["auc"] == pytest.approx([auc(Y3 == at, P3[::-1, at]) for at in range(3)])


@pytest.mark.parametrize(("labels", "positive"), [(Y, True), (Y == 1, 1), (Y.astype(float), np.True_)])
def test_true_is_the_class_1(labels, positive):
    assert aucs(explore(labels, P[:, 1], positive=positive)) == pytest.approx([AUC])
    assert aucs(explore({"label": labels, "score": P[:, 1]}, positive=positive)) == pytest.approx([AUC])


@pytest.mark.parametrize(
    "names",
    [("weight", "count"), ("label", "id"), ("control", "new"), ("lr_0", "lr_1"), ("a (C=1)", "b")],
    ids=str,
)
def test_a_models_name_stays_and_decides_nothing(names):
    for scores in ([P, P], [P[:, 1], P[:, 1]], [P, MARGINS]):
        models = report(Y, dict(zip(names, scores, strict=True)), baseline=names[0]).models
        assert {name: model.auc for name, model in models.items()} == pytest.approx(dict.fromkeys(names, AUC))
    assert tuple(report(Y3, dict.fromkeys(names, P3)).models) == names


def test_an_option_can_still_reverse_a_model():
    assert report(Y, {"a": -MARGINS}, reverse="a").model.auc == pytest.approx(AUC)
    assert list(report(Y, {"a": MARGINS, "b": -MARGINS * 2}, lower="b").models) == ["b"]


@pytest.mark.parametrize(
    "classes", [("0%", "100%", "50%"), ("1,5", "10,5", "2,5"), ("N/A", "x", "y"), ("NA", "x", "y")], ids=str
)
def test_classes_that_look_like_numbers_or_gaps_keep_their_columns(classes):
    accuracy = report(np.array(classes)[Y3], P3).model.classes["accuracy"]
    assert accuracy == pytest.approx(np.mean(P3.argmax(axis=1) == Y3))


def test_a_matrix_never_falls_apart_into_models():
    with pytest.raises(ValueError, match="count as one"):
        report(np.array(["0.05", "5%", "x"])[Y3], P3)


def test_predicted_classes_may_be_numbers():
    assert report(Y3, P3.argmax(axis=1)).model.classes["accuracy"] == pytest.approx(
        np.mean(P3.argmax(axis=1) == Y3)
    )
