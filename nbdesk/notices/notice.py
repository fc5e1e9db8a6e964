"""A notice is data: a code and arguments. Its declaration has its severity, scope and sentence."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, ParamSpec

from nbdesk.language import _

Arguments = ParamSpec("Arguments")


class Severity(Enum):
    DETAIL = auto()
    """What was tidied or guessed as a matter of course. In the window, all of these share one line."""
    INFO = auto()
    WARNING = auto()
    ERROR = auto()
    """The input cannot be used, or cannot be what the user meant."""


class Scope(Enum):
    """What a notice is about, and so for how long it holds."""

    FILE = auto()
    CELLS = auto()
    MODEL = auto()
    CHECK = auto()
    ITEM = auto()
    SHEET = auto()
    REQUEST = auto()


@dataclass(frozen=True)
class Notice:
    """Something that the user should know. `str` gives its sentence, in the current language.

    Attributes:
        code: Names what happened, and stays the same in every version and language.
        args: The particulars. A `row` counts from 0.

    >>> notice = Notice("unseen_value", {"column": "colour", "value": "blue"})
    >>> print(notice)
    The model has not seen “blue” in “colour”, so it adds no factor.
    """

    code: str
    args: dict[str, Any] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        try:
            return DECLARATIONS[self.code].sentence(self.args)
        except (KeyError, TypeError, ValueError, AttributeError):
            # A project keeps its notices, and may have been saved when they were declared otherwise.
            return _("A note from another version of nbdesk: {code}.").format(code=self.code)

    @property
    def severity(self) -> Severity:
        return DECLARATIONS[self.code].severity if self.code in DECLARATIONS else Severity.DETAIL

    @property
    def scope(self) -> Scope:
        return DECLARATIONS[self.code].scope if self.code in DECLARATIONS else Scope.FILE

    def is_a(self, *declarations: "Declaration[...]") -> bool:
        return any(self.code == each.code for each in declarations)


class Refusal(ValueError):
    """Input that nbdesk will not work on. `str` gives the reason as a sentence, and `notice` as data.

    >>> import pandas as pd
    >>> from nbdesk.model import train
    >>> try:
    ...     train(pd.DataFrame({"sky": ["sun", "rain"], "walk": ["y", "n"]}), smoothing=-1)
    ... except Refusal as refusal:
    ...     refusal.notice.code
    'bad_smoothing'
    """

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)
        self.notice = notice


class Declaration(Generic[Arguments]):
    """One sort of notice. Calling it makes a notice of that sort."""

    def __init__(self, template: Callable[Arguments, str], severity: Severity, scope: Scope) -> None:
        self.code = template.__name__
        self.severity = severity
        self.scope = scope
        self.types = {name: hint for name, hint in template.__annotations__.items() if name != "return"}
        self.template: Callable[..., str] = template

    def __call__(self, *_none: Arguments.args, **args: Arguments.kwargs) -> Notice:
        return Notice(self.code, dict(args))

    def sentence(self, args: dict[str, Any]) -> str:
        """An argument that a stored notice lacks reads as an ellipsis; one too many is passed over."""
        given = {name: value for name, value in args.items() if name in self.types}
        worded = {name: self.types[name].__metadata__[0](value) for name, value in given.items()}
        defaults = self.template.__kwdefaults__ or {}
        all_none = dict.fromkeys(self.types)
        template = self.template(**(all_none | defaults | given))
        return template.format_map(defaultdict(lambda: "…", worded))


DECLARATIONS: dict[str, Declaration[...]] = {}


def declare(severity: Severity, scope: Scope) -> Callable[[Callable[Arguments, str]], Declaration[Arguments]]:
    """Declares a notice. The function's name is its code, and the function gives its sentence's template."""

    def register(template: Callable[Arguments, str]) -> Declaration[Arguments]:
        declaration = Declaration(template, severity, scope)
        assert declaration.code not in DECLARATIONS
        DECLARATIONS[declaration.code] = declaration
        return declaration

    return register
