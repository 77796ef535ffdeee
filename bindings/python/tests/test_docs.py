"""The examples in the docstrings and in the manual."""

import doctest
from importlib import import_module
from pkgutil import iter_modules

import numpy as np
import pytest

import gridtrail


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/python.md",
        "docs/rasters.md",
        "docs/unit-costs.md",
        "bindings/python/README.md",
    ],
)
def test_pages(page):
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert failed == 0 < tried


def test_docstrings():
    names = [f"gridtrail.{module.name}" for module in iter_modules(gridtrail.__path__)]
    modules = [gridtrail, *map(import_module, names)]
    known = {"np": np, "Maze": gridtrail.Maze}
    failed, tried = np.sum([doctest.testmod(module, extraglobs=known) for module in modules], 0)
    assert failed == 0 < tried
