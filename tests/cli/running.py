"""Runs the command, in this process or in a real one."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from cli.main import main

ROOT = Path(__file__).parents[2]


def run(*args, stdin=None):
    """Returns (status, out, err). `stdin` is text or bytes."""
    data = stdin.encode() if isinstance(stdin, str) else stdin or b""
    out, err = io.StringIO(), io.StringIO()
    given = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
    with mock.patch.object(sys, "stdin", given), redirect_stdout(out), redirect_stderr(err):
        status = main([str(arg) for arg in args])
    return status, out.getvalue(), err.getvalue()


def spawn(*args, **popen_kwargs):
    """Returns a `Popen`, with text pipes for output unless told otherwise.

    Like the installed script, it leaves the working folder off the import path.
    """
    env = dict(popen_kwargs.pop("env", None) or os.environ)
    env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), env.get("PYTHONPATH")]))
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": env}
    return subprocess.Popen([sys.executable, "-P", "-m", "cli", *map(str, args)], **defaults | popen_kwargs)


def refusal(*args, stdin=None):
    """The one line with which the command refuses bad input."""
    status, out, err = run(*args, stdin=stdin)
    assert (status, out, err.count("\n")) == (2, "", 1), (status, out, err)
    return err
