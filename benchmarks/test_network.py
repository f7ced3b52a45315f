"""The value network's forward pass, one position at a time: beside ONNX Runtime, and beside scalar code."""

import ctypes
import statistics
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import hexcore
import search
from hexcore.native import own_game
from search.evaluation import EvaluatorChoice
from search.evaluation.network import ROW_SCALE, WEIGHT_SCALE
from search.evaluation.network_model import features_for, shapes_for

HERE = Path(__file__).parent
LAYERS = ("value_rows", "hidden_weights", "hidden_biases", "output_weights", "output_biases")


def sample(game):
    """A shipped network's arrays, and the rows of the positions of some games."""
    positions = []
    for seed in range(20):
        state = hexcore.new_game(game, seed=seed)
        model = EvaluatorChoice("network").model_for(state.position.rules)
        while not state.is_over():
            positions.append(model.evaluator_for(own_game(state.position)).features.position_rows())
            state.play(search.analyze(state, nodes=20, seed=seed).best_move)
    shapes = shapes_for(features_for(model.rules))
    return {
        name: np.frombuffer(model.arrays[name], "<i2").reshape(shapes[name]) for name in LAYERS
    }, positions


def aligned(array):
    room = np.empty(array.size + 32, array.dtype)
    copy = room[-room.ctypes.data % 64 // 2 :][: array.size]
    copy[:] = array.ravel()
    return copy


def native(folder, arrays, positions, vector):
    """Returns a function that gives the seconds a position, and each position's first output."""
    library = folder / f"forward-{vector}.so"
    flags = [] if vector else ["-fno-tree-vectorize", "-fno-tree-slp-vectorize"]
    source, headers = HERE / "baselines/forward.c", HERE.parent / "search/evaluation"
    subprocess.run(
        ["cc", "-O3", "-shared", "-fPIC", *flags, "-I", headers, source, "-o", library], check=True
    )
    function = ctypes.CDLL(str(library)).time_forward
    function.restype = ctypes.c_double
    rows, counts = np.concatenate(positions).astype(np.uint16), np.array(list(map(len, positions)), np.int32)
    inputs, firsts = (
        [*(aligned(arrays[name]) for name in LAYERS), rows, counts],
        np.zeros(len(counts), np.int32),
    )

    def measure(repeats=50):
        seconds = function(vector, *(each.ctypes for each in inputs), len(counts), repeats, firsts.ctypes)
        return seconds / repeats / len(counts), firsts / (ROW_SCALE * WEIGHT_SCALE)

    return measure


def onnx_runtime(arrays, positions):
    """The same network in floating point, which is that runtime's quickest at this size."""
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    graph = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["" : 17]>
        value (int64[N] rows) => (float[1, 8] outputs) {
            picked = Gather(value_rows, rows)
            sums = ReduceSum(picked, axes)
            first = Clip(sums, zero, six)
            hidden = Gemm<transB = 1>(first, hidden_weights, hidden_biases)
            second = Clip(hidden, zero, six)
            outputs = Gemm<transB = 1>(second, output_weights, output_biases)
        }""")
    constants = {"axes": np.array([0]), "zero": np.array(0, "f4"), "six": np.array(6, "f4")}
    for name, array in arrays.items():
        constants[name] = (array / (WEIGHT_SCALE if name.endswith("weights") else ROW_SCALE)).astype("f4")
    graph.graph.initializer.extend(
        onnx.numpy_helper.from_array(each, name) for name, each in constants.items()
    )
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    session = runtime.InferenceSession(graph.SerializeToString(), options, ["CPUExecutionProvider"])
    bindings = [session.io_binding() for _ in positions]  # so that little of its time is Python's
    for binding, rows in zip(bindings, positions, strict=True):
        binding.bind_ortvalue_input("rows", runtime.OrtValue.ortvalue_from_numpy(np.array(rows)))
        binding.bind_output("outputs")

    def measure():
        started = time.perf_counter()
        for binding in bindings:
            session.run_with_iobinding(binding)
        seconds = time.perf_counter() - started
        return seconds / len(bindings), [binding.copy_outputs_to_cpu()[0][0, 0] for binding in bindings]

    return measure


@pytest.mark.parametrize("game", ["hextol", "hextwar1"])
@pytest.mark.parametrize(("peer", "bar"), [("ONNX Runtime", 10), ("scalar code", 3)])
def test_forward_pass(benchmark, meets, tmp_path, game, peer, bar):
    arrays, positions = sample(game)
    ours = native(tmp_path, arrays, positions, vector=True)
    theirs = (
        native(tmp_path, arrays, positions, False)
        if peer == "scalar code"
        else onnx_runtime(arrays, positions)
    )
    assert ours()[1] == pytest.approx(theirs()[1], abs=0.005)
    turns = benchmark.pedantic(lambda: [(ours()[0], theirs()[0]) for _ in range(15)])
    our_time, their_time = (1e9 * statistics.median(each) for each in zip(*turns, strict=True))
    figures = {"ours": f"{our_time:,.0f}", "peer": f"{their_time:,.0f}"}
    meets(f"{game} forward pass, ns, to {peer}", their_time / our_time, at_least=bar, **figures)
