"""Adding fields to a result that programs already unpack as a tuple."""

from typing import Any, ClassVar, Self


class Extended:
    """A mixin that gives a named tuple more fields, without changing what it unpacks to.

    Declare the newer fields, with defaults, on a subclass of this and of the named tuple. They are
    given and read by name only, as in `os.stat_result`. Like the others they can't be set, and
    they count in `==`, `repr`, `_asdict` and `_replace`.
    """

    _newer_fields: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls._newer_fields = (*getattr(cls, "_newer_fields", ()), *cls.__annotations__)

    def __new__(cls, *values: Any, **named: Any) -> Self:
        newer = {name: named.pop(name) for name in cls._newer_fields if name in named}
        result = super().__new__(cls, *values, **named)
        vars(result).update(newer)
        return result

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} can't be changed. Use _replace.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Extended):
            return self._asdict() == other._asdict()
        return super().__eq__(other)  # a plain tuple equals what this unpacks to

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"

    def _asdict(self) -> dict[str, Any]:
        older: dict[str, Any] = super()._asdict()  # type: ignore[misc]
        return older | {name: getattr(self, name) for name in self._newer_fields}

    def _replace(self, **changes: Any) -> Self:
        fields = self._asdict()
        if unknown := [name for name in changes if name not in fields]:
            raise ValueError(f"Got unexpected field names: {unknown!r}")
        return type(self)(**fields | changes)

    __replace__ = _replace  # for copy.replace
