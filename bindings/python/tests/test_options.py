"""The package's types for options, against the Rust structs that declare them."""

import pickle
from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import numpy as np
import pytest

from gridtrail import Maze, Overlay, _native, _types

SEARCHES, READING = _native.declared_options()
HOLDING_POINTS = {"via", "overlay", "zones_of_control"}
KINDS = {
    "flag": {bool},
    "number": {float},
    "count": {int},
    "length": {float, str},
    "table": {Mapping[int, float], str},
}


def members(hint):
    """The types and the literal values that `hint` allows, other than None."""
    if get_origin(hint) in (Union, UnionType, Literal):
        return {member for part in get_args(hint) for member in members(part)} - {NoneType}
    return {hint}


@pytest.mark.parametrize(
    ("options", "declared"),
    list(
        zip(
            [_types.MovementOptions, _types.RouteOptions, _types.FieldOptions],
            SEARCHES,
            strict=True,
        )
    ),
)
def test_a_search_has_the_options_that_rust_declares(options, declared):
    hints = get_type_hints(options, localns={"Overlay": Overlay})
    hints = {name: members(hint) for name, hint in hints.items() if name not in HOLDING_POINTS}
    assert hints == {name: KINDS.get(kind, set(choices)) for name, kind, choices in declared}


def test_reading_has_the_options_that_rust_declares():
    hints = get_type_hints(_types.ReadOptions)
    assert hints.keys() - {"wrap", "hex"} == set(READING)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_reading_takes_each_type_that_is_hinted():
    examples = {bool: False, int: 128, str: "auto"}
    for name, hint in get_type_hints(_types.ReadOptions).items():
        for member in members(hint):
            value = member if isinstance(member, str) else examples.get(member)
            try:
                Maze.read("samples/maze.txt", **{name: value})
            except ValueError as error:
                # Only an error about the file names the file.
                if not str(error).startswith("samples/maze.txt"):
                    raise


def test_numpys_numbers_are_options():
    options = {"agent_size": np.uint8(2), "turn_cost": np.float32(0.5), "closest": np.True_}
    assert Maze(walls=np.zeros((3, 3))).route((0, 0), (1, 1), **options).cost == 2.5


def test_a_clearance_on_a_ros_map_may_be_in_metres():
    office = Maze.read("samples/office.yaml")
    # The cells are 0.5 m across, and this wall leaves a gap of two.
    office.update(walls=np.arange(40).reshape(5, 8) % 8 == 4)
    office.set_wall(np.s_[:2], False)
    start, end = (4, 0), (4, 7)
    calls = [
        lambda **options: office.route(start, end, **options).cost,
        lambda **options: office.routes([start], [end], **options)[0].cost,
        lambda **options: office.field(start, **options).distances[end],
        lambda **options: office.fits((1, 4), **options),
        lambda **options: office.connected(start, (1, 4), **options),
    ]
    office.prepare(clearance="0.5m")
    assert [call(clearance="0.45m") for call in calls] == [13, 13, 13, True, True]
    assert [call(clearance="0.5m") for call in calls] == [15, 15, 15, False, False]
    assert pickle.loads(pickle.dumps(office)).route(start, end, clearance=1).cost == 15
    for call in [*calls, office.prepare]:
        with pytest.raises(ValueError, match=r'for metres, give "0\.22m"'):
            call(clearance=0.22)
