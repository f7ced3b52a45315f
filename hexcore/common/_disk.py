"""Writing a file so that a crash loses nothing."""

import os
from pathlib import Path


def replace_text(target: Path, text: str, draft: Path) -> None:
    replace_bytes(target, text.encode(), draft)


def replace_bytes(target: Path, content: bytes, draft: Path) -> None:
    """Leaves either the old file or the new one, whatever happens, and keeps its permissions."""
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
