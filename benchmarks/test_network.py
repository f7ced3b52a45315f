"""The networks' forward passes, one position or move at a time: beside ONNX Runtime and scalar code, under
each compiler, and beside the layers of an earlier commit."""

import ctypes
import shutil
import statistics
import subprocess
import time
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import hexcore
import search
from hexcore.native import bridge, own_game
from search.evaluation import EvaluatorChoice
from search.evaluation.network import PATHS, ROW_SCALE, WEIGHT_SCALE
from search.evaluation.network_arrays import groups_for

HERE = Path(__file__).parent
EARLIER = "6486a42"  # whose widths were fixed, and whose loops were left to the compiler
SCALAR = ("-fno-tree-vectorize", "-fno-tree-slp-vectorize")


@cache
def sample(game):
    """A shipped network's arrays, and the rows of the positions and of the moves of some games."""
    positions, moves = [], []
    for seed in range(20):
        state = hexcore.new_game(game, seed=seed)
        model = EvaluatorChoice("network").model_for(state.position.rules)
        while not state.is_over():
            evaluator = model.evaluator_for(own_game(state.position))
            positions.append(evaluator.features.position_rows())
            moves += evaluator.features.move_rows(bridge.legal_codes(evaluator.game)[:8], False)
            state.play(search.analyze(state, nodes=20, seed=seed).best_move)
    stored = model.arrays.laid_out_for(groups_for(model.rules))
    arrays = {name: aligned(stored[name]).reshape(shape) for name, shape in stored.shapes.items()}
    return arrays, {"value": positions, "policy": moves}


def aligned(content):
    room = np.empty(len(content) // 2 + 32, "<i2")
    copy = room[-room.ctypes.data % 64 // 2 :][: len(content) // 2]
    copy[:] = np.frombuffer(content, "<i2")
    return copy


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Compiles baselines/forward.c with today's layers, or the earlier ones."""

    @cache
    def build(compiler, *flags, earlier=False):
        if not shutil.which(compiler):
            pytest.skip(f"it needs {compiler}")
        folder, headers = tmp_path_factory.mktemp("forward"), HERE.parent / "search/evaluation"
        if earlier:
            header = subprocess.check_output(["git", "show", f"{EARLIER}:./layers.h"], cwd=headers)
            (folder / "layers.h").write_bytes(header)
            headers, flags = folder, (*flags, "-DFIXED_WIDTHS")
        source, library = HERE / "baselines/forward.c", folder / "forward.so"
        subprocess.run(
            [compiler, "-O3", "-shared", "-fPIC", *flags, "-I", headers, source, "-o", library], check=True
        )
        function = ctypes.CDLL(str(library)).time_forward
        function.restype = ctypes.c_double
        return function

    return build


def native(function, game, path, network="value"):
    """Returns a function that gives the seconds a pass, and each pass's first output."""
    arrays, described = sample(game)
    rows = np.concatenate(described[network]).astype(np.uint16)
    counts = np.array(list(map(len, described[network])), np.int32)
    (value_rows, value), (policy_rows, policy) = arrays["value_rows"].shape, arrays["policy_rows"].shape
    sizes = np.array([value_rows, policy_rows, value, len(arrays["hidden_biases"]), policy], np.int32)
    addresses = np.array([array.ctypes.data for array in arrays.values()], np.uintp)
    firsts = np.zeros(len(counts), np.int32)

    def measure(repeats=50):
        inputs = (each.ctypes for each in (addresses, sizes, rows, counts))
        seconds = function(path.encode(), network == "policy", *inputs, len(counts), repeats, firsts.ctypes)
        return seconds / repeats / len(counts), firsts / (ROW_SCALE * WEIGHT_SCALE)

    return measure


def onnx_runtime(game):
    """The same network in floating point, which is that runtime's quickest at this size."""
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    arrays, positions = sample(game)[0], sample(game)[1]["value"]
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
        if not name.startswith("policy"):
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


@pytest.fixture
def compare(benchmark, meets):
    """The figure is how many times as quick ours is, where the two take turns."""

    def record(measure, ours, theirs, bar, leeway=0):
        assert ours()[1] == pytest.approx(theirs()[1], rel=0, abs=leeway)
        turns = benchmark.pedantic(lambda: [(ours()[0], theirs()[0]) for _ in range(15)])
        our_time, their_time = (1e9 * statistics.median(each) for each in zip(*turns, strict=True))
        meets(
            measure, their_time / our_time, at_least=bar, ours=f"{our_time:,.1f}", peer=f"{their_time:,.1f}"
        )

    return record


@pytest.mark.parametrize("game", ["hextol", "hextwar1"])
@pytest.mark.parametrize(("peer", "bar"), [("ONNX Runtime", 10), ("scalar code", 3)])
def test_forward_pass(compare, built, game, peer, bar):
    theirs = native(built("cc", *SCALAR), game, "portable") if peer == "scalar code" else onnx_runtime(game)
    compare(f"{game} forward pass, ns, to {peer}", native(built("cc"), game, PATHS[-1]), theirs, bar, 0.005)


@pytest.mark.parametrize("network", ["value", "policy"])
@pytest.mark.parametrize("path", PATHS[1:] or PATHS)
class TestEachPath:
    def test_clang_is_within_a_quarter_of_gcc(self, compare, built, path, network):
        clang, gcc = (native(built(each), "hextol", path, network) for each in ("clang", "gcc"))
        compare(f"{path} {network}, ns, Clang to GCC", clang, gcc, 0.8)

    @pytest.mark.parametrize("compiler", ["gcc", "clang"])
    def test_it_is_no_slower_than_it_was(self, compare, built, path, network, compiler):
        now, then = (native(built(compiler, earlier=each), "hextol", path, network) for each in (False, True))
        compare(f"{path} {network}, ns, with {compiler}, to {EARLIER}", now, then, 0.95)
