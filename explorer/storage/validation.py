"""Turning JSON values into typed ones, with a message that says where one is wrong."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError

from explorer.data.dataset import InputError

_Kind = TypeVar("_Kind")
_RULES = ConfigDict(
    extra="forbid", allow_inf_nan=False, str_max_length=200_000, arbitrary_types_allowed=True
)
_COMPLAINTS = {
    "missing": "is missing",
    "unexpected_keyword_argument": "is not a known key",
    "dataclass_type": "should be an object in { }",
    "dict_type": "should be an object in { }",
    "tuple_type": "should be a list in [ ]",
}


class Fault(InputError):
    """What is wrong, and the keys that lead to it."""

    def __init__(self, complaint: str, *keys: str | int) -> None:
        self.complaint, self.keys = complaint, keys
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key[:40]}" for key in keys)
        super().__init__(f"{path.lstrip('.') or 'it'} {complaint}.")


@contextmanager
def within(*keys: str | int) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Fault(fault.complaint, *keys, *fault.keys) from None
    except InputError as error:
        raise Fault(f"cannot be used. {str(error).removesuffix('.')}", *keys) from None


def require(holds: object, complaint: str, *keys: str | int) -> None:
    if not holds:
        raise Fault(complaint, *keys)


def one_of(options: Iterable[object]) -> str:
    return f"should be one of: {', '.join(map(str, options))}"


def typed(kind: type[_Kind], value: object, *keys: str | int) -> _Kind:
    try:
        return cast(_Kind, _adapter(cast(Any, kind)).validate_python((value,))[0])
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        complaint = _COMPLAINTS.get(first["type"]) or first["msg"].partition(" ")[2]
        raise Fault(complaint, *keys, *first["loc"][1:]) from None


def merged(defaults: Any, given: Any) -> Any:
    """What was given, with what it leaves out taken from the defaults, at every depth."""
    if not (isinstance(defaults, dict) and isinstance(given, dict)):
        return given
    return defaults | {key: merged(defaults.get(key), value) for key, value in given.items()}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # pydantic takes no rules for a plain dataclass, but hands those of a tuple down to it.
    return TypeAdapter(tuple[kind], config=_RULES)
