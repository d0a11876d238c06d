"""The core's refusals and warnings become Python's here, with the options in Python's spelling."""

import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ._native import Refusal
from ._options import OPTIONS, options_of


@dataclass(frozen=True)
class Answer:
    """This is one way to read the data. Add its `options` to the call to choose it."""

    text: str
    options: dict[str, object]


class ReadingQuestion(ValueError):
    """The data can be read in several ways, or only with your consent."""

    def __init__(self, message: str, answers: Sequence[Answer] = (), columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.answers = list(answers)
        self.columns = list(columns)


class ReportWarning(UserWarning):
    """A doubt stands beside a result. docs/report.md lists the codes."""

    def __init__(self, message: str, code: str = "", model: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.model = model


def respelled(text: str) -> str:
    """Turns `--label COLUMN` into `label=COLUMN`. Quoted text is the user's own, so it stays."""

    def keyword(found: re.Match[str]) -> str:
        name = (found[1] or "").replace("-", "_")
        if name not in OPTIONS:
            return found[0]
        return f"{name}=" if found[2] and OPTIONS[name][0] else name + (found[2] or "")

    text = text.replace("roc-explorer --help", "help(roc_explorer.report)")
    return re.sub(r'"[^"]*"|--([a-z][a-z-]*)( (?=[A-Z"]))?', keyword, text)


def _error_of(refusal: Refusal) -> ValueError:
    error = json.loads(refusal.args[0])
    place = f"{error['place']}: " if error["place"] else ""
    lines = [place + respelled(f"{error['message']} {error['advice']}".strip())]
    if not (question := error["question"]):
        return ValueError(lines[0])
    answers = [Answer(answer["text"], options_of(answer["flags"])) for answer in question["answers"]]
    for answer in answers:
        lines.append(
            f"{answer.text}: " + ", ".join(f"{name}={own!r}" for name, own in answer.options.items())
        )
    if question["other"]:
        lines.append(f"{'Another answer' if answers else 'Answer with'}: {respelled(question['other'])}")
    return ReadingQuestion("\n  ".join(lines), answers, question["columns"])


@contextlib.contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _error_of(refusal) from None
