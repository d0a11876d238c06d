"""Takes a question bank as a student would, with scikit-learn, and marks it by each format's own rules.

Usage: take_quiz.py MOODLE.xml QTI.zip. Prints the titles, and how many questions of each kind were right.
"""

import base64
import json
import operator
import re
import sys
import xml.etree.ElementTree as ET
import zipfile
from collections import Counter

import numpy as np
from sklearn import metrics
from sklearn.model_selection import KFold

CELLS = ["tp", "fn", "fp", "tn"]


def words(page):
    return " ".join([*page.itertext(), *(image.get("alt") for image in page.iter("img"))]).strip()


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def table(page):
    return [[cell.text for cell in row] for row in page.find(".//tbody")][1:]


def cases(page):
    return [row[2] == "positive" for row in table(page)], np.array([float(row[1]) for row in table(page)])


def of_counts(tp, fn, fp, tn):
    return np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])


def of_matrix(page):
    return of_counts(*[int(cell) for row in table(page) for cell in row[1:]])


def matrix(page, _):
    labels, scores = cases(page)
    threshold = numbers(words(page).split("at least")[1])[0]
    return list(metrics.confusion_matrix(labels, scores >= threshold, labels=[True, False]).flat)


def rate(page, _):
    specificity = metrics.recall_score(*of_matrix(page), pos_label=0)
    if "true positive rate" in words(page):
        return metrics.recall_score(*of_matrix(page))
    return specificity if "specificity" in words(page) else 1 - specificity


def baseline(page, _):
    rows, positives = map(int, numbers(words(page))[:2])
    return metrics.accuracy_score(*of_counts(0, positives, 0, rows - positives))


def prevalence(page, _):
    tpr, tnr, sick = np.array(numbers(words(page))[:3]) / 100
    weights = [sick * tpr, sick * (1 - tpr), (1 - sick) * (1 - tnr), (1 - sick) * tnr]
    return metrics.precision_score(*of_counts(1, 1, 1, 1), sample_weight=weights)


def costs(page):
    return numbers(words(page).split("A false negative costs")[1])[:2]


def cost(page, _):
    miss, alarm = costs(page)
    return (metrics.confusion_matrix(*of_matrix(page)) * [[0, alarm], [miss, 0]]).sum()


def cheapest(page, choices):
    totals = np.array(costs(page)) @ np.array([row[1:] for row in table(page)], dtype=float)
    heading = [cell.text for cell in page.find(".//tr")][1:]
    return [totals[heading.index(words(choice))] == totals.min() for choice in choices]


def path(page):
    moves = words(page).split("moves are: ")[1].split(".")[0].split(", ")
    counts = np.cumsum([[0, 0], *([move != "up", move != "right"] for move in moves)], axis=0)
    return (counts / counts[-1]).T


def curve(page, choices):
    points = np.array(metrics.roc_curve(*cases(page), drop_intermediate=False)[:2])
    return [path(choice).shape == points.shape and np.allclose(path(choice), points) for choice in choices]


def crossing(page, choices):
    limit, found = numbers(words(page).split("at most")[1])[0], {}
    for name, auc, corners in re.findall(
        r"(Model .) has an AUC of (\S+), and corners at (.*?\))\.", words(page)
    ):
        fpr, tpr = np.reshape([0, 0, *numbers(corners), 1, 1], (-1, 2)).T
        assert abs(metrics.auc(fpr, tpr) - float(auc)) < 0.00051
        found[name] = np.interp(limit, fpr, tpr)
    return [words(choice).startswith(f"{max(found, key=found.get)}, because its curve") for choice in choices]


def folds(page, _):
    k, rows = map(int, numbers(words(page))[:2])
    (size,) = {len(training) for training, _ in KFold(k).split(np.zeros(rows))}
    return size


def leak(_, choices):
    signs = "^Visits|week after|outcome in all rows|all its rows|AUC on the test|F1 on the test"
    return [bool(re.search(signs, words(choice))) for choice in choices]


def verdict(page, choices):
    low, high = numbers(table(page)[2][2])
    pattern = "^B.*excludes 0" if low > 0 else "^A.*excludes 0" if high < 0 else "includes 0"
    return [bool(re.search(pattern, words(choice))) for choice in choices]


STUDENT = {
    "Fill in a confusion matrix": matrix,
    "Compute a rate": rate,
    "Compute the precision": lambda page, _: metrics.precision_score(*of_matrix(page)),
    "Compute F1": lambda page, _: metrics.f1_score(*of_matrix(page)),
    "Accuracy with a rare class": baseline,
    "Precision at another prevalence": prevalence,
    "Compute the cost of the errors": cost,
    "Choose a threshold by its cost": cheapest,
    "Build a ROC curve": curve,
    "Find the AUC from a curve": lambda page, _: metrics.auc(*path(page)),
    "Find the AUC from scores": lambda page, _: metrics.roc_auc_score(*cases(page)),
    "Read crossing curves": crossing,
    "Count the rows in cross-validation": folds,
    "Spot a leak": leak,
    "Compare two models": verdict,
}


def parsed(html, read_picture):
    page = ET.fromstring(html)
    for image in page.iter("img"):
        assert ET.fromstring(read_picture(image.get("src"))).tag.endswith("}svg")
    return page


def check_number(value, mark, mistakes):
    """A rounded answer is right. One that is a little further off is not, and neither is a mistake."""
    off = 1 if value > 1 else 0.01
    assert [mark(typed) for typed in (value, round(value, 2), value - off, value + off)] == [100, 100, 0, 0]
    assert len(mistakes) >= 3 and not any(map(mark, mistakes))


def take_moodle(question, student):
    def content(element):
        files = {f"@@PLUGINFILE@@/{file.get('name')}": file.text for file in element.findall("file")}
        return parsed(element.findtext("text"), lambda name: base64.b64decode(files[name]))

    page, answers = content(question.find("questiontext")), question.findall("answer")
    assert question.findtext("generalfeedback/text") and all(one.findtext("feedback/text") for one in answers)
    if question.get("type") == "multichoice":
        right = student(page, [content(answer) for answer in answers])
        assert sum(right) == 1 and right == [answer.get("fraction") == "100" for answer in answers]
    elif question.get("type") == "cloze":
        gaps = re.findall(r"\{1:NUMERICAL:=(\d+):0(?:~%0%\d+:0#[^~#}]+)+\}", words(page))
        assert list(map(int, gaps)) == student(page, None)
    else:
        keys = [(float(one.findtext("text")), float(one.findtext("tolerance")), one) for one in answers]

        def mark(typed):
            return next(
                (int(one.get("fraction")) for at, within, one in keys if abs(typed - at) <= within), 0
            )

        check_number(student(page, None), mark, [at for at, *_ in keys[1:]])


def holds(test, responses):
    if test.tag in ("and", "or", "conditionvar", "other"):
        return (any if test.tag == "or" else all)(holds(part, responses) for part in test)
    given = responses[test.get("respident")]
    compare = {"varequal": operator.eq, "vargte": operator.ge, "varlte": operator.le}[test.tag]
    return compare(given, test.text if isinstance(given, str) else float(test.text))


def qti_score(item, responses):
    score = 0
    for condition in item.iter("respcondition"):
        if holds(condition.find("conditionvar"), responses):
            for change in condition.findall("setvar"):
                score = float(change.text) + (score if change.get("action") == "Add" else 0)
            if condition.get("continue") == "No":
                break
    return score


def take_qti(item, student, read_picture):
    page = parsed(item.findtext("presentation/material/mattext"), read_picture)
    feedback = {one.get("ident"): one.findtext(".//mattext") for one in item.iter("itemfeedback")}
    assert {one.get("linkrefid") for one in item.iter("displayfeedback")} == set(feedback) >= {"general_fb"}
    labels = {label.get("ident"): label.findtext(".//mattext") for label in item.iter("response_label")}
    kind = item.findtext(".//fieldentry")
    if kind == "multiple_choice_question":
        right = student(page, [parsed(label, read_picture) for label in labels.values()])
        assert right == [qti_score(item, {"response1": ident}) == 100 for ident in labels] and sum(right) == 1
    elif kind == "fill_in_multiple_blanks_question":
        assert re.findall(r"\[(\w+)\]", words(page)) == CELLS
        assert [int(labels[f"{cell}1"]) for cell in CELLS] == student(page, None)
        assert qti_score(item, {f"response_{cell}": f"{cell}1" for cell in CELLS}) == 100
    else:
        # Canvas would give full marks for any further numerical condition.
        assert len(item.findall(".//varequal")) == 1
        mistakes = [numbers(one)[0] for one in feedback["general_incorrect_fb"].split("Did you answer")[1:]]
        check_number(student(page, None), lambda typed: qti_score(item, {"response1": typed}), mistakes)


def without_namespace(text):
    return ET.fromstring(re.sub(rb' xmlns="[^"]*"', b"", text, count=1))


moodle, package = ET.parse(sys.argv[1]).getroot(), zipfile.ZipFile(sys.argv[2])
listed = [file.get("href") for file in without_namespace(package.read("imsmanifest.xml")).iter("file")]
assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.namelist())
qti, taken = without_namespace(package.read(listed[0])), Counter()
questions = [question for question in moodle if question.get("type") != "category"]
for question, item in zip(questions, qti.iter("item"), strict=True):
    name = question.findtext("name/text")
    kind = name.rsplit(" ", 1)[0]
    try:
        assert item.get("title") == name
        take_moodle(question, STUDENT[kind])
        take_qti(item, STUDENT[kind], package.read)
    except AssertionError as error:
        raise AssertionError(name) from error
    taken[kind] += 1
assert len({ET.tostring(question.find("questiontext")) for question in questions}) == len(questions)
titles = [moodle.findtext("question/category/text"), qti.find("assessment").get("title")]
print(json.dumps({"titles": titles, "taken": list(taken.values())}))
