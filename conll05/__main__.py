"""Where the `conll05` command, and `python -m conll05`, start."""

from conll05._support.interpreter import collect_garbage_seldom, unwind_when_terminated


def run() -> None:
    """Run the command line in a process of its own."""
    collect_garbage_seldom()  # before the imports, which make many objects and no garbage
    unwind_when_terminated()
    from conll05.cli import main

    main(prog_name="conll05")


if __name__ == "__main__":
    run()
