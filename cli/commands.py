"""The list of commands. Each imports the library only when it runs, so that help is instant."""

from importlib import import_module
from typing import Any

import click

import casino_math

from .progress_bar import progress_bar
from .running import guarded, printed_warnings

COMMANDS = (
    "list",
    "new",
    "analyze",
    "compare",
    "verify",
    "strategy",
    "advise",
    "simulate",
    "policies",
    "formula",
    "solve",
    "sweep",
    "report",
)
"""In the order of the help. Each is `command` in the module of its name."""


_TABLE_HELP = "A TABLE is a pay-table file, a sheet, or the name of a shipped table."


class _Program(click.Group):
    """Loads only the command that is run, and guards it, its help included."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from casino_math.text.words import suggestion

            hint = suggestion(cmd_name, COMMANDS) or ""
            ctx.fail(f"No such command {cmd_name!r}. {hint}".rstrip())
        command: click.Command = import_module(f".{cmd_name}", __package__).command
        if any(parameter.name in ("table", "tables") for parameter in command.params):
            command.epilog = _TABLE_HELP
        return command

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with guarded():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> None:
        with guarded(), printed_warnings(), progress_bar():
            super().invoke(ctx)


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    casino_math.__version__, message="paytable %(version)s", help="Show the version."
)
def paytable() -> None:
    """Exact returns, variance and optimal strategy for casino poker games.

    \b
    Examples:
      paytable analyze bonus-six
      paytable new boston-5 > mine.yaml
      paytable compare boston-5 mine.yaml
      paytable verify

    Exit status: 0 done, 1 a claim does not hold, 2 bad input, 3 any other failure.
    """


def make_app(arguments: object) -> Any:  # SHIM
    import typer

    app = typer.Typer(add_completion=False)
    settings = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}

    @app.command(context_settings=settings)
    def run(ctx: typer.Context) -> None:
        paytable(ctx.args, prog_name="paytable")

    return app
