import io
import json
import pickle
import random
import struct
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest

import hexcore
import search
from hexcore.native import bridge, own_game
from search.evaluation._choice import WEIGHTS
from search.evaluation.network_model import read_network
from tests.cli.running import refusal, run
from tests.hexcore.positions import deal, played

HEXTOL = deal("hextol", 3)
SHIPPED = (WEIGHTS / "hextol.npz").read_bytes()
ROWS = {"position_features": "value_rows", "move_features": "policy_rows"}
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def zipped(members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked(change, game="hextol"):
    """A shipped network in format 2, with a change to its `about` and its arrays."""
    arrays = dict(np.load(io.BytesIO(read_network(game, (WEIGHTS / f"{game}.npz").read_bytes()).as_bytes())))
    about = json.loads(arrays.pop("about.json"))
    change(about, arrays)
    np.savez(file := io.BytesIO(), **arrays)
    return zipped(members_of(file.getvalue()) | {"about.json": json.dumps(about)})


def regrouped(change, game="hextol", **fields):
    """The same, with a change to each set of groups: a list of (name, axes, rows shaped by those)."""

    def regroup(about, arrays):
        for part, array in ROWS.items():
            sizes = [np.prod([*axes.values()]) for axes in about[part].values()]
            blocks = zip(about[part].items(), np.split(arrays[array], np.cumsum(sizes)[:-1]), strict=True)
            groups = change(
                [(name, [*axes], rows.reshape(*axes.values(), -1)) for (name, axes), rows in blocks]
            )
            about[part] = {name: dict(zip(axes, rows.shape, strict=False)) for name, axes, rows in groups}
            width = arrays[array].shape[1]
            arrays[array] = np.vstack([arrays[array][:0], *(rows.reshape(-1, width) for *_, rows in groups)])
        about.update(fields)

    return repacked(regroup, game)


def judged(content, states=None):
    model, found = pickle.loads(pickle.dumps(read_network("mine", content))), []
    for state in states or [played("hextol", 1, plies) for plies in (0, 9, 20)]:
        model.check_fits(state.position.rules)
        evaluator = model.evaluator_for(game := own_game(state.position))
        found.append((evaluator.static_forecast(), evaluator.priors_of(bridge.legal_codes(game))))
    return found


def refusal_of(content, folder):
    (folder / "mine.npz").write_bytes(content)
    line = refusal("analyze", "-", "--evaluator", folder / "mine.npz", stdin=hexcore.dumps(HEXTOL))
    assert "mine.npz: " in line
    return line


def test_a_network_is_written_in_format_2_and_gives_the_same_answer_under_its_name(tmp_path):
    (file := tmp_path / "mine.npz").write_bytes(read_network("mine", SHIPPED).as_bytes())
    about = json.loads(members_of(file.read_bytes())["about.json"])
    assert (about["format"], about["fits"]) == (2, json.loads(members_of(SHIPPED)["about.json"])["fits"])
    mine, ours = (search.analyze(HEXTOL, nodes=200, seed=1, evaluator=each) for each in (file, "network"))
    assert (mine.moves, mine.evaluator) == (ours.moves, "mine.npz")


def test_groups_are_found_by_name():
    assert judged(regrouped(lambda groups: groups[::-1])) == judged(SHIPPED)


@pytest.mark.parametrize("format_", [1, 2])
@pytest.mark.parametrize("lacks", [lambda name: name in ("tile", "suit", "laid", "reply"), lambda name: True])
def test_a_group_that_the_file_lacks_is_zeros(format_, lacks):
    without = regrouped(lambda groups: [each for each in groups if not lacks(each[0])], format=format_)
    zeroed = regrouped(lambda groups: [(name, axes, rows * (not lacks(name))) for name, axes, rows in groups])
    assert judged(without) == judged(zeroed) != judged(SHIPPED)


def test_past_the_end_of_a_files_axis_a_fact_counts_as_that_end():
    def halved(rows):
        return rows[tuple(slice((length + 1) // 2) for length in rows.shape[:-1])]

    def padded(rows):
        return np.pad(halved(rows), [*((0, length // 2) for length in rows.shape[:-1]), (0, 0)], "edge")

    short, full = (
        regrouped(lambda groups, change=change: [(name, axes, change(rows)) for name, axes, rows in groups])
        for change in (halved, padded)
    )
    assert judged(short) == judged(full) != judged(SHIPPED)


def test_one_file_sized_for_four_seats_serves_two_three_and_four():
    def for_seats(seats, **fields):
        def grown(axes, rows):
            return np.concatenate([rows, -rows])[:seats] if axes[0] == "waits" else rows

        def change(groups):
            return [(name, axes, grown(axes, rows)) for name, axes, rows in groups]

        return regrouped(change, "hexomino", **fields)

    written = read_network("all", for_seats(4, fits={"players": {"from": 2, "to": 4}})).as_bytes()
    states = [hexcore.new_game("hexomino", seats, 1) for seats in (3, 2, 4)]
    alone = [judged(for_seats(each.players, players=each.players), [each])[0] for each in states]
    assert judged(written, states) == alone


@pytest.mark.parametrize(
    ("game", "fits", "rules", "fault"),
    [
        ("hextol", {"pool_size": {"from": 3, "to": 9}}, {"pool_size": 3}, None),
        ("hextol", {"pool_size": {"from": 3, "to": 9}}, {"pool_size": 9}, None),
        ("hextol", {"pool_size": {"from": 3, "to": 9}}, {"pool_size": 10}, "pool_size=3 to 9, not 10"),
        ("hextol", {"pool_size": "any"}, {"open_hands": True}, "open_hands=false, not true"),
        ("hextol", {"min_pips": "any", "max_pips": "any"}, {"min_pips": 1, "max_pips": 9}, None),
        ("hexomino", {"side": ["numbers", "colors"]}, {"side": "colours"}, None),
        ("hexomino", {"players": [2, 4]}, {"players": 4}, None),
        ("hexomino", {"players": [2, 4]}, {"players": 3}, "2 or 4 seats, not 3"),
        ("heptalion", {"board": "any"}, {"board": ["012", "345", "601"]}, None),
    ],
)
def test_a_file_says_which_rules_it_fits(tmp_path, game, fits, rules, fault):
    (file := tmp_path / "mine.npz").write_bytes(repacked(lambda about, _: about.update(fits=fits), game))
    state = hexcore.new_game(game, seed=1, **rules)
    if fault:
        with pytest.raises(search.EvaluatorError, match=f"is for {fault}; "):
            search.analyze(state, nodes=20, evaluator=file)
    else:
        assert search.analyze(state, nodes=20, evaluator=file).evaluator == "mine.npz"


def test_the_widths_are_the_files():
    def double(_, arrays):
        """Each unit gets a twin, and the twins take over."""
        for name in ("value_rows", "policy_rows", "hidden_biases"):
            arrays[name] = np.hstack([arrays[name]] * 2)
        arrays["hidden_weights"] = np.vstack([arrays["hidden_weights"]] * 2)
        for name in ("hidden_weights", "output_weights", "policy_weights"):
            arrays[name] = np.hstack([0 * arrays[name], arrays[name]])

    wide = read_network("wide", repacked(double))
    assert wide.arrays.widths == (128, 64, 64)
    assert judged(wide.as_bytes()) == judged(SHIPPED)


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_a_file_that_numpy_saved_again_judges_the_same(save):
    save(file := io.BytesIO(), **np.load(io.BytesIO(SHIPPED)))
    assert judged(file.getvalue()) == judged(SHIPPED)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({f"net/{name}": each for name, each in members_of(SHIPPED).items()}, "inside the folder 'net'"),
        ({"__MACOSX/._a.npz": b"", "run/a.npz": SHIPPED}, "holds 'run/a.npz'; unzip it"),
        ({"notes.txt": b""}, "it lacks about.json"),
        ({"about.json": b"{"}, "damaged (about.json: "),
        ({"about.json": b"[" * 100_000}, "damaged (about.json: "),
        ({"about.json": b" " * 2_000_000}, "about.json is too large"),
        (
            members_of(SHIPPED) | {"value_rows.npy": members_of(SHIPPED)["value_rows.npy"][:-2]},
            "not fill its shape",
        ),
    ],
)
def test_an_archive_that_is_no_network_gets_its_cause(tmp_path, members, cause):
    assert cause in refusal_of(zipped(members), tmp_path)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format": 3}, "its format is 3"),
        ({"format": [2]}, "its format is [2]"),
        ({"game": "hextad"}, "'open_cell', which is none of this game's features; if a later hexsolve"),
        ({"players": "two"}, "must give its options and players"),
        ({"fits": "any"}, "fits: it must say"),
        ({"fits": {"luck": "any"}}, "'luck' is no option of Hextol"),
        ({"fits": {"pool_size": []}}, 'pool_size: [] is not "any"'),
        ({"fits": {"pool_size": [7, "many"]}}, "'many' is not a whole number"),
        ({"fits": {"open_hands": {"from": 0, "to": 1}}}, 'is not "any"'),
        ({"fits": {"pool_size": [5]}}, "leaves out the network's own rules"),
        ({"move_features": [1]}, "move_features is missing"),
        ({"move_features": {"laid": 3}}, "'laid' must give the length of each axis"),
        ({"move_features": {"laid": {"tile": -28, "phase": -4}}}, "'laid' must give the length of each axis"),
        ({"move_features": {"laid": {"tile": 10**9, "phase": 4}}}, "over 65,536 features"),
        ({"move_features": {"laid": {"tile": 28, "phase": 4}}}, "policy_rows must have the shape (112, 32)"),
    ],
)
def test_a_fault_in_what_a_file_says_of_itself_gets_one_line(tmp_path, fields, cause):
    assert cause in refusal_of(repacked(lambda about, _: about.update(fields)), tmp_path)


def test_a_group_with_other_axes_is_refused(tmp_path):
    content = regrouped(lambda groups: [(name, axes[::-1], rows) for name, axes, rows in groups])
    assert "'stage' is not laid out as" in refusal_of(content, tmp_path)


@pytest.mark.parametrize(
    ("name", "array", "cause"),
    [
        ("policy_rows", None, "it lacks policy_rows.npy"),
        ("output_biases", np.zeros(8), "16-bit integers"),
        ("output_weights", np.zeros((8, 32), "<i2", order="F"), "in C's order"),
        ("output_biases", np.zeros(9, "<i2"), "the shape (8,)"),
        ("policy_weights", np.zeros((1, 32), "<i2"), "policy_weights one"),
        ("policy_weights", np.zeros(513, "<i2"), "from 1 to 512"),
        ("hidden_weights", np.zeros((0, 64), "<i2"), "from 1 to 512"),
        ("policy_weights", np.full(32, 16385, "<i2"), "overflow"),
        ("hidden_weights", np.full((32, 64), -8193, "<i2"), "overflow"),
    ],
)
def test_a_fault_in_an_array_gets_one_line(tmp_path, name, array, cause):
    content = repacked(lambda _, arrays: arrays.pop(name) if array is None else arrays.update({name: array}))
    assert cause in refusal_of(content, tmp_path)


@pytest.mark.parametrize(("method", "most_mib"), [("deflate", 8), ("bzip2", 128)])
def test_a_false_size_is_refused_without_unpacking_what_it_hides(method, most_mib):
    if method == "deflate":
        content = bytearray(zipped({"about.json": bytes(32 << 20)}, zipfile.ZIP_DEFLATED))
    else:  # 1 GiB of zeros, which is slow to pack
        content = bytearray(Path(__file__).with_name("zeros.zip").read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, 100)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="damaged"):
            read_network("mine", bytes(content))
        assert tracemalloc.get_traced_memory()[1] < most_mib << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("method", METHODS)
def test_however_it_is_packed_it_opens_and_damage_is_refused_or_changes_nothing(method):
    few = regrouped(lambda groups: groups[:1])
    packed, whole = zipped(members_of(few), method), read_network("mine", few).arrays
    assert read_network("mine", packed).arrays == whole
    rng, refused = random.Random(1), 0
    for trial in range(150):
        content = bytearray(packed)
        place = rng.choice([rng.randrange(200), rng.randrange(len(content)), -rng.randrange(1, 600)])
        if trial % 5:
            content[place] ^= 1 << rng.randrange(8)
        else:
            del content[place:]
        try:
            assert read_network("mine", bytes(content)).arrays == whole
        except ValueError as error:
            assert str(error).isprintable()
            refused += 1
    assert refused > 100


def test_the_engine_outlives_a_damaged_file(tmp_path):
    content = bytearray(zipped({"about.json": members_of(SHIPPED)["about.json"]}, zipfile.ZIP_LZMA))
    content[60:70] = bytes(range(245, 255))
    (tmp_path / "mine.npz").write_bytes(content)
    status, out, _ = run("engine", stdin=f"setoption name Evaluator value {tmp_path / 'mine.npz'}\nisready\n")
    assert (status, "the network is damaged" in out, out.splitlines()[-1]) == (0, True, "readyok")
