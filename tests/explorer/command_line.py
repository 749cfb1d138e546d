from explorer.cli import main


def outcome(arguments, capsys):
    """A command line's exit status, output and notes."""
    try:
        status = main(arguments)
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()
