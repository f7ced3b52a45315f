"""What all commands share: help, exit statuses and odd surroundings."""

import os
import shutil
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import hexcore
from search.builds import this_build
from tests.cli.running import ROOT, refusal, run, spawn

EXAMPLE = ROOT / "examples/hextad.json"


def finished(process):
    out, err = process.communicate(timeout=120)
    return process.returncode, out, err


def test_version():
    assert run("--version") == (0, f"hexsolve {version('hexsolve')} {this_build()}\n", "")


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"]])
def test_help_lists_the_commands(arguments):
    status, out, _ = run(*arguments)
    assert status == 0
    assert {"analyze", "new", "moves", "apply", "bench"} <= set(out.split())


def test_an_unknown_command_or_option():
    assert "'frobnicate' is not a command" in refusal("frobnicate")
    assert "--perft" in refusal("moves", EXAMPLE, "--perfd", 1)


def test_the_exit_status_of_a_real_process():
    status, out, err = finished(spawn("moves", "no-such-file"))
    assert (status, out, err) == (2, "", "hexsolve: no-such-file: No such file or directory\n")


def test_ctrl_c_stops_a_long_count(tmp_path):
    """Opening the pipe waits for the command to open it, so the signal cannot come during start-up."""
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    process = spawn("moves", pipe, "--perft", 20)
    try:
        pipe.write_text(hexcore.dumps(hexcore.new_game("hextad", seed=0)))
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.send_signal(signal.SIGINT)
        status, out, err = finished(process)
    finally:
        process.kill()
    assert (status, out, err.strip()) == (130, "", "")


def test_a_reader_that_stops_early_gets_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    process = spawn("moves", EXAMPLE, stdout=writing)
    os.close(writing)
    assert finished(process) == (1, None, "")


@pytest.mark.parametrize(("descriptor", "name"), [(0, "input"), (1, "output")])
def test_a_closed_stream(descriptor, name):
    status, _, err = finished(spawn("moves", "-", preexec_fn=lambda: os.close(descriptor)))
    assert status == 2
    assert err.startswith(f"hexsolve: standard {name} is closed")


def test_a_users_own_modules_in_the_working_folder_do_no_harm(tmp_path):
    for name in ("search", "cli", "hexcore"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    script = Path(sys.executable).with_name("hexsolve")
    command = [script, "analyze", EXAMPLE, "--nodes", "10"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["analyse"], "did you mean 'analyze'?"),
        (["new", "hextwar"], "did you mean 'hextwar1' or 'hextwar2'?"),
        (["new", "hexomino", "-o", "players=3"], "use --players"),
        (["analyze", EXAMPLE, "--time", "0,5"], "'0,5' is not a number of seconds"),
        (["analyze", EXAMPLE, "--nodes", "1e2"], "'1e2' is not a valid integer."),
        (
            ["tournament", "hextol", "random", "ugi:cmd=cat,log=no/such/log", "--rounds", 1],
            "log: cannot write",
        ),
    ],
)
def test_a_slip_is_named(arguments, words):
    assert words in refusal(*arguments)


def test_a_picture_may_go_down_a_pipe():
    status, out, _ = finished(spawn("show", EXAMPLE, "--svg", "/dev/stdout"))
    assert status == 0 and "</svg>" in out


def test_a_long_help_is_grouped_with_the_everyday_options_first():
    everyday, rest = run("analyze", "--help")[1].split("Everyday options:")[1].split("Which position:")
    assert (
        "--time" in everyday and "--explain" in everyday and "--searcher" in rest.split("Finer control:")[1]
    )


def test_the_help_lists_an_options_choices():
    assert "One of equal, sum, step, any." in " ".join(run("new", "--help")[1].split())


def test_a_copy_that_is_not_built_says_so(tmp_path):
    shutil.copytree(
        ROOT / "hexcore", tmp_path / "hexcore", ignore=shutil.ignore_patterns("*.so", "__pycache__")
    )
    tried = subprocess.run(
        [sys.executable, "-c", "import hexcore"], cwd=tmp_path, capture_output=True, text=True
    )
    assert f"{tmp_path} is not built" in tried.stderr.splitlines()[-1] and "circular" not in tried.stderr
