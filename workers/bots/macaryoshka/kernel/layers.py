"""The network's arithmetic, written as LLVM vector code.

numba vectorises such short sums only with `fastmath`, which lets each processor round in its own
way. Here the order of every addition is fixed, so a seeded match repeats on any machine.
"""

# numba's code generator has no annotations.
# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic

from workers.bots.macaryoshka.kernel.network import LAYERS, SHAPES, WIDTH

_FLOAT, _INDEX, _LANE = ir.FloatType(), ir.IntType(64), ir.IntType(32)
_CHAINS = 4  # Separate running sums, so that an addition need not wait for the one before.


def _row(builder: Any, matrix: Any, width: int, index: Any) -> Any:
    rows = builder.bitcast(matrix, ir.VectorType(_FLOAT, width).as_pointer())
    return builder.load(builder.gep(rows, [index]), align=4)


def _total(builder: Any, vectors: list[Any]) -> Any:
    if len(vectors) == 1:
        return vectors[0]
    half = len(vectors) // 2
    return builder.fadd(_total(builder, vectors[:half]), _total(builder, vectors[half:]))


def _layer(builder: Any, inputs: Any, matrix: Any, width: int) -> Any:
    """max(inputs, 0) @ matrix, plus the bias in its last row."""
    count, zero = inputs.type.count, ir.Constant(inputs.type, None)
    spilled = cgutils.alloca_once(builder, inputs.type)
    builder.store(builder.select(builder.fcmp_ordered(">", inputs, zero), inputs, zero), spilled)
    vector = ir.VectorType(_FLOAT, width)
    sums = [cgutils.alloca_once_value(builder, ir.Constant(vector, None)) for _ in range(_CHAINS)]
    builder.store(_row(builder, matrix, width, _INDEX(count)), sums[0])
    everywhere = ir.Constant(ir.VectorType(_LANE, width), None)
    with cgutils.for_range(builder, _INDEX(count // _CHAINS)) as loop:
        for chain, running in enumerate(sums):
            index = builder.add(builder.mul(loop.index, _INDEX(_CHAINS)), _INDEX(chain))
            factor = _row(builder, spilled, 1, index)
            spread = builder.shuffle_vector(factor, factor, everywhere)
            product = builder.fmul(spread, _row(builder, matrix, width, index))
            builder.store(builder.fadd(builder.load(running), product), running)
    return _total(builder, [builder.load(running) for running in sums])


def _scores(_: Any, network: Any, rows: Any, stack: Any) -> Any:
    """The scores of the mover, the next player and the third colour, given a position's rows."""
    result = numba.types.UniTuple(numba.float32, 3)

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        def field(name: str) -> Any:
            return builder.gep(arguments[0], [_INDEX(0), _INDEX(network.offset(name))])

        indexes = cgutils.unpack_tuple(builder, arguments[1])
        values = _total(builder, [_row(builder, field("rows"), WIDTH, row) for row in indexes])
        for name in LAYERS:
            _, height, width = SHAPES[name]
            start = builder.mul(arguments[2], _INDEX(4 * height * width))
            values = _layer(builder, values, builder.gep(field(name), [start]), width)
        lanes = [builder.extract_element(values, _LANE(lane)) for lane in range(3)]
        return context.make_tuple(builder, result, lanes)

    return result(network, rows, numba.int64), build


scores: Callable[[Any, tuple[int, ...], int], tuple[float, ...]] = cast(Any, intrinsic)(_scores)
