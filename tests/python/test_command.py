"""Python gives what the command gives, to the last digit, on every case and every fixture."""

import json

import pytest
from given import ROOT, command_on_each, numbers
from roc_explorer import ReadingQuestion, report
from roc_explorer._options import OPTIONS, options_of

LISTS = [ROOT / "tests/cases/cases.json", ROOT / "tests/fixtures/tools/cases.json"]
CALLS = {
    case["name"]: (path.parent, case["args"] + (case.get("answer") or []))
    for path in LISTS
    for case in json.loads(path.read_text("utf-8"))
}
for folder in ("arrays", "containers", "container-kinds"):
    for path in sorted((ROOT / "tests/fixtures" / folder).iterdir()):
        CALLS[f"{folder}/{path.name}"] = (path.parent, [path.name])
# Neither Polars nor pyarrow gives a frame with two columns of one name.
CALLS = {name: call for name, call in CALLS.items() if not call[1][0].endswith("twice-named.parquet")}


@pytest.fixture(scope="module")
def of_command():
    return dict(zip(CALLS, command_on_each(list(CALLS.values())), strict=True))


def in_python(arguments):
    files, flags, words = [], [], iter(arguments)
    for word in words:
        name, has_value, value = word.removeprefix("--").partition("=")
        if not word.startswith("--"):
            files.append(word)
        elif has_value or not OPTIONS.get(name.replace("-", "_"), [""])[0]:
            flags.append((name, value if has_value else None))
        else:
            flags.append((name, next(words, "")))
    return report(files, **options_of(flags))


@pytest.mark.parametrize("name", CALLS)
def test_python_equals_the_command(name, of_command, monkeypatch):
    (folder, arguments), wanted = CALLS[name], of_command[name]
    monkeypatch.chdir(folder)
    if refusal := wanted.get("refusal"):
        with pytest.raises(ValueError) as raised:
            in_python(arguments)
        if refusal["question"]:
            assert isinstance(raised.value, ReadingQuestion)
            answers = [options_of(answer["flags"]) for answer in refusal["question"]["answers"]]
            assert [answer.options for answer in raised.value.answers] == answers
        return
    result = in_python(arguments)
    assert (numbers(result.json), bool(result)) == (numbers(wanted["report"]), wanted["passed"])
    for field in ("version", "files", "seed", "settings"):
        assert result.json["record"][field] == wanted["report"]["record"][field]

    # The widget has only some of the columns, and its IDs are codes, but that changes no estimate.
    def estimates(report):
        fields = ("name", "auc", "auc_ci", "dropped", "point", "classes", "labels", "folds")
        return [[model.get(field) for field in fields] for model in report["models"]]

    of_widget = result.explore().report
    assert estimates(of_widget) == estimates(result.json)
    assert {own["code"] for own in of_widget["warnings"]} == {own.code for own in result.warnings}
