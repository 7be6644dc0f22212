"""`paytable verify`."""

import click

import casino_math

from .options import Reading, output_flags, reading_flags, scheduler_flag, tables_argument
from .output import Output


@click.command("verify")
@tables_argument
@click.option("--strict", is_flag=True, help="Let disputed claims fail.")
@scheduler_flag
@reading_flags
@output_flags
def command(
    tables: tuple[str, ...], strict: bool, scheduler: str | None, reading: Reading, output: Output
) -> None:
    """Check published figures against the exact ones.

    \b
    Examples:
      paytable verify
      paytable verify pair-plus-6-4
    """
    from casino_math.render.verdicts import verdict_view

    verdicts = casino_math.verify(tables or None, scheduler=scheduler, **reading)
    output.show(verdict_view(verdicts, strict))
    if not verdicts.pass_run(strict):
        raise SystemExit(1)
