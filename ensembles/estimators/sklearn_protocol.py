"""What scikit-learn's tools, such as `clone` and `GridSearchCV`, ask of an estimator."""

import inspect
from typing import Any, ClassVar, Self


class SklearnProtocol:
    _estimator_type: ClassVar[str]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        known = self.get_params()
        if unknown := sorted(params.keys() - known.keys()):
            name = type(self).__name__
            raise ValueError(f"{name} has no setting {unknown[0]!r}, only {', '.join(known)}.")
        vars(self).update(params)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "ensemble_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn import utils  # type: ignore[import-untyped]

        tags = utils.Tags(self._estimator_type, target_tags=utils.TargetTags(required=True))
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        if self._estimator_type == "classifier":
            tags.classifier_tags = utils.ClassifierTags()
        else:
            tags.regressor_tags = utils.RegressorTags()
        return tags
