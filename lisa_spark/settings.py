"""Settings: profiles/default.toml, overlaid with another profile or a user's file."""

import tomllib
from collections.abc import Collection
from functools import reduce
from importlib import resources
from operator import getitem
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from lisa_spark.errors import InputError, suggest
from lisa_spark.storage.locations import open_file

Weight = Annotated[float, Field(ge=0, le=1, strict=True)]
Amount = Annotated[float, Field(ge=0, strict=True, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0, strict=True)]

PROFILES = ("default", "paper", "embeddings")


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SeedSettings(_Section):
    graded: bool
    minimum: Count


class Propagation(_Section):
    hop: Weight
    floor: Weight
    max_supersteps: Annotated[int, Field(ge=1, strict=True)]
    divided: tuple[str, ...]
    flipping: tuple[str, ...]


class Shares(_Section):
    propagated: Weight
    gloss: Weight
    embedding: Weight


class Refinement(_Section):
    method: Literal["learned", "paper", "none"]
    shares: Shares
    smoothing_rounds: Count
    anchor: Annotated[float, Field(gt=0, strict=True, allow_inf_nan=False)]
    ridge: Annotated[float, Field(gt=0, strict=True, allow_inf_nan=False)]
    gain: Amount
    embedding_model: str
    embedding_file: str

    @model_validator(mode="after")
    def _shares_have_sources(self) -> Self:
        if self.shares.embedding and not self.embedding_model:
            raise ValueError("shares.embedding needs an embedding_model")
        if not any(dict(self.shares).values()):
            raise ValueError("at least one of the shares must be above 0")
        return self


class Senses(_Section):
    choice: Literal["average", "paper", "first"]
    salience: Amount
    main: bool


class Settings(_Section):
    targets: tuple[str, ...]
    modern_words: bool
    seeds: SeedSettings
    propagation: Propagation
    conductance: dict[str, Weight]
    refinement: Refinement
    senses: Senses


def load_settings(conf_file: str | Path | None = None, **overrides: Any) -> Settings:
    """The settings of a bundled profile or a TOML file; `overrides` are laid over them."""
    try:
        return Settings.model_validate(_overlay(_resolve(conf_file or "default"), overrides))
    except ValidationError as error:
        problems = "".join(f"\n  {_describe(problem)}" for problem in error.errors())
        raise InputError(f"Bad settings in {conf_file or 'the defaults'}:{problems}") from None


def check_relations(settings: Settings, present: Collection[str]) -> None:
    """Refuse a relation that is neither WordNet's nor the graph's: it is a misspelling."""
    known = {*_resolve("default")["conductance"], *present}
    named = {*settings.conductance, *settings.propagation.divided, *settings.propagation.flipping}
    if unknown := sorted(named - known):
        raise InputError(
            f"The settings name an unknown relation, {unknown[0]!r}. "
            f"{suggest(unknown[0], known)}The relations are: {', '.join(sorted(known))}."
        )


def _resolve(conf_file: str | Path) -> dict[str, Any]:
    values = _read(conf_file)
    if conf_file == "default":
        return values
    base = values.pop("base", "default")
    if base not in PROFILES:
        raise InputError(f"{conf_file}: `base` must be one of {', '.join(PROFILES)}, not {base!r}.")
    return _overlay(_resolve(base), values)


def _read(conf_file: str | Path) -> dict[str, Any]:
    bundled = resources.files("lisa_spark") / "profiles" / f"{conf_file}.toml"
    try:
        with bundled.open("rb") if conf_file in PROFILES else open_file(conf_file) as stream:
            return tomllib.loads(stream.read().decode("utf-8-sig"))
    except OSError as error:
        raise InputError(
            f"Cannot read the settings file {conf_file}: {error.strerror or error}. "
            f"Name a TOML file, or one of the profiles {', '.join(PROFILES)}."
        ) from None
    except ValueError as error:
        raise InputError(f"{conf_file} is not valid UTF-8 TOML: {error}") from None


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if nested else value
    return merged


def _describe(problem: Any) -> str:
    *section, key = map(str, problem["loc"])
    name = ".".join([*section, key])
    if problem["type"] == "extra_forbidden":
        known = reduce(getitem, section, _read("default"))
        for other, keys in _read("default").items():
            if isinstance(keys, dict) and key in keys:
                return f"{name} belongs under [{other}]."
        return f"{name} is not a setting. {suggest(key, known)}Known here: {', '.join(known)}."
    if problem["type"] == "value_error":
        return f"{name}: {problem['ctx']['error']}."
    if problem["type"] == "tuple_type":
        return f"{name} must be a list: [{problem['input']!r}]."
    return f"{name} = {problem['input']!r}: {problem['msg'].replace('Input', 'it')}."
