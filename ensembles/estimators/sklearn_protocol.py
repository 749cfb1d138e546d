"""What scikit-learn's tools, and code that was written for it, ask of an estimator."""

import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, wraps
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

FixedSettings = Mapping[str, tuple[object, ...]]
"""Settings that only scikit-learn has, each with the values that describe what is done here."""


class NotFittedError(ValueError, AttributeError):
    """The estimator was asked for a result before `fit`."""


class DataConversionWarning(UserWarning):
    """The input was read in another shape than it came in."""


def sklearn_twin(kind: type[Exception]) -> Any:
    """scikit-learn's class of that name if the program has imported it, and otherwise ours."""
    return getattr(sys.modules.get("sklearn.exceptions"), kind.__name__, kind)


class SklearnProtocol:
    _estimator_type: ClassVar[str]
    _fixed: ClassVar[FixedSettings] = {}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name. With `deep`, also the base tree's, as `estimator__max_depth`."""
        params = {name: getattr(self, name) for name in _defaults(type(self))}
        tree: Any = params.get("estimator")
        if deep and _is_model(tree):
            params |= {f"estimator__{name}": value for name, value in tree.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change settings, by the names that `get_params` gives. They count from the next fit."""
        known, own, nested = self.get_params(deep=False), {}, {}
        for name, value in params.items():
            if name in known:
                own[name] = value
            elif name.startswith("estimator__") and "estimator" in known:
                nested[name.removeprefix("estimator__")] = value
            elif refusal := self._refusal(name, value):
                raise ValueError(refusal)
        if nested:
            if not _is_model(tree := (known | own)["estimator"]):
                raise ValueError(f"estimator__{min(nested)} needs a tree as estimator, not {tree}.")
            tree.set_params(**nested)
        vars(self).update(own)
        return self

    @classmethod
    def _refusal(cls, name: str, value: object) -> str:
        """Why a setting that is not one of ours cannot be given. Empty if it changes nothing."""
        if name not in cls._fixed:
            known = ", ".join(_defaults(cls))
            return f"{cls.__name__} has no setting {name!r}, only {known}."
        if any(_is_same(value, fixed) for fixed in cls._fixed[name]):
            return ""
        only = cls._fixed[name][0]
        return f"{cls.__name__} does not support {name}={value!r}, only {name}={only!r}."

    @property
    def _binary_setting(self) -> str:
        """The setting, if any, that limits a classifier to two classes."""
        return ""

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in changed_settings(self).items())
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "ensemble_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn import utils  # type: ignore[import-untyped]

        tags = utils.Tags(self._estimator_type, target_tags=utils.TargetTags(required=True))
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        if self._estimator_type == "classifier":
            tags.classifier_tags = utils.ClassifierTags(multi_class=not self._binary_setting)
        else:
            tags.regressor_tags = utils.RegressorTags()
        return tags


Model = TypeVar("Model", bound=SklearnProtocol)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def estimator_class(cls: type[Model]) -> type[Model]:
    """Make a dataclass of the settings, whose constructor also takes scikit-learn's calls.

    A base tree may come before the other arguments, and a fixed setting may be spelt out.
    """
    initialise = dataclass(cls, eq=False, repr=False).__init__
    names = frozenset(inspect.signature(cls).parameters)

    @wraps(initialise)
    def __init__(self: Model, *arguments: Any, **settings: Any) -> None:
        if arguments and _is_tree(arguments[0]) and "estimator" in names - settings.keys():
            settings["estimator"], arguments = arguments[0], arguments[1:]
        for name in [*settings]:
            if name not in names and (refusal := self._refusal(name, settings.pop(name))):
                raise TypeError(refusal)
        initialise(self, *arguments, **settings)

    cls.__init__ = __init__  # type: ignore[method-assign, assignment]
    return cls


def changed_settings(model: Any) -> dict[str, Any]:
    """The settings of any estimator that are not at their defaults."""
    defaults = _defaults(type(model))
    return {
        name: value
        for name, value in model.get_params(deep=False).items()
        if not _is_same(value, defaults[name])
    }


def _read_defaults(cls: type) -> dict[str, Any]:
    return {name: each.default for name, each in inspect.signature(cls).parameters.items()}


_defaults: Callable[[type], dict[str, Any]] = cache(_read_defaults)
"""Each class is read once, as a drag makes several estimators for every frame."""


def _is_tree(argument: object) -> bool:
    """None stands for the default tree. It was never a number of rounds."""
    return argument is None or hasattr(argument, "fit")


def _is_model(value: object) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


def _is_same(value: object, other: object) -> bool:
    """The type matters, because 1 is a count and 1.0 is a share. But 0 is nothing either way."""
    if isinstance(value, int | float) and value == 0:
        return other == 0
    return isinstance(value, type(other)) and value == other
