"""The entry point. It imports next to nothing before it can answer Ctrl-C."""

from cli.status import INTERRUPTED


def run() -> None:
    try:
        from cli import main

        main.run()
    except BaseException as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, KeyboardInterrupt):  # an import may turn it into another error
            cause = cause.__cause__ or cause.__context__
        if cause is None:
            raise
        raise SystemExit(INTERRUPTED) from None


if __name__ == "__main__":
    run()
