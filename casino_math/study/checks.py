"""Warnings: tables that can be analysed, but may not say what their writer meant."""

from collections.abc import Iterator
from itertools import pairwise

from ..count.one_shot import count_lines
from ..errors import Problem
from ..hands.ranking import LEADS, Category
from ..rules.game import ByTable, Round, parts
from ..rules.paytable import PayTable
from ..rules.table import Line, Table
from ..text.figures import pay_words


def table_warnings(paytable: PayTable) -> list[Problem]:
    found: list[Problem] = []
    for table in paytable.tables.values():
        runs = _runs(paytable, table)
        found += [*_unreached(table, runs), *_gaps(table, runs), *_disorder(runs)]
        found += [*_overruled(paytable, table), *_pays(table)]
    limits = paytable.limits
    if limits.max_payout is not None and limits.ante is None:
        unstaked = [bet for bet in paytable.bets if bet not in limits.side_bets]
        message = 'the cap is measured against a stake of 1. If that is wrong, add "ante".'
        found += [Problem(message, limits.place)] * bool(unstaked)
    return sorted(
        dict.fromkeys(found), key=lambda problem: (problem.place and problem.place.line) or 0
    )


Runs = list[tuple[range, Line | None]]


def _runs(paytable: PayTable, table: Table) -> Runs:
    """The hands that can be dealt, lowest first, cut at each new line and each new category."""
    rules, lines = table.rules, table.line_of_grade
    width = LEADS if rules.ranking else 1
    cuts = [g for g in range(rules.grades) if g % width == 0 or lines[g] != lines[g - 1]]
    runs = [range(start, stop) for start, stop in pairwise([*cuts, rules.grades])]
    possible = {index for index, run in enumerate(runs) if run.start <= rules.cards}
    if rules.ranking:
        run_of_grade = tuple(index for index, run in enumerate(runs) for _ in run)
        main = paytable.game.bets.get("main")
        fewest = (
            main.dealt().hand if isinstance(main, Round) and table.name in main.tables else None
        )
        possible = {
            index
            for cards in {fewest or rules.cards, rules.cards}
            for index, ways in count_lines(
                run_of_grade, cards, rules.ranking, paytable.game.deck
            ).items()
            if ways
        }
    return [(runs[index], table.line_for(runs[index].start)) for index in sorted(possible)]


def _unreached(table: Table, runs: Runs) -> Iterator[Problem]:
    for line in table.lines:
        if not any(line is paid for _, paid in runs):
            yield Problem(
                f"no hand reaches {line.quoted}: it cannot be dealt, or narrower lines take all "
                "its hands. Check it, or drop it.",
                line.place,
            )


def _gaps(table: Table, runs: Runs) -> Iterator[Problem]:
    below: Line | None = None
    for index, (grades, line) in enumerate(runs):
        name, ranking = table.rules.line_name(grades), table.rules.ranking
        if ranking and ranking.category(grades.start) == Category.STRAIGHT_FLUSH:
            name = Category.STRAIGHT_FLUSH
        is_rest = line is None or (line.net < 0 and len(line.grades) == table.rules.grades)
        if is_rest and below:
            yield Problem(
                f'"{name}" has no line in {table.name}, though the lower {below.quoted} has one. '
                f'Add "{name}" with its pay, or with "lose".',
                below.place,
            )
        elif line and not is_rest and ranking and line.grades.stop == table.rules.grades:
            above = (other for _, other in runs[index:] if other and other is not line)
            if (
                line.grades.start
                and grades.start // LEADS > line.grades.start // LEADS
                and any(above)
            ):
                yield Problem(
                    f'"{name}" has no line in {table.name}, so {line.quoted} pays it, though '
                    f'higher hands have their own. Add "{name}" with its pay.',
                    line.place,
                )
        below = line if line and line.net >= 0 else below


def _disorder(runs: Runs) -> Iterator[Problem]:
    for lower, higher in pairwise(line for _, line in runs if line):
        # "lose" is how a writer says that a gap is meant.
        if lower.net > higher.net > -1:
            yield Problem(
                f"pays out of order: {higher.quoted} ranks above {lower.quoted} but pays less "
                f"({pay_words(higher.pay)} against {pay_words(lower.pay)}). Check both lines.",
                higher.place,
            )


def _overruled(paytable: PayTable, table: Table) -> Iterator[Problem]:
    """A last row of "lose" is harmless only where a hand with no line would lose anyway."""
    main = paytable.game.bets.get("main")
    settlements = main.settlements.values() if isinstance(main, Round) else ()
    rules = (rule for whole in settlements for rule in parts(whole) if isinstance(rule, ByTable))
    if any(rule.table == table.name and rule.otherwise != -1 for rule in rules):
        for line in (line for line in table.lines if line.net == -1):
            yield Problem(
                f"{line.quoted} makes those hands lose this wager outright, which with no line "
                "they would not. Drop the line unless that is meant.",
                line.place,
            )


def _pays(table: Table) -> Iterator[Problem]:
    sums = any(line.pay.kind != "odds" for line in table.lines)
    for line in table.lines:
        bare = not line.written_pay.strip("0123456789., ")
        if not line.written_pay.strip("0., $"):
            reading = "a push: the stake comes back" if line.net == 0 else "a loss"
            yield Problem(
                f'{line.quoted} pays 0, which is read as {reading}. Write "push" or "lose".',
                line.place,
            )
        elif sums and bare:
            pay = pay_words(line.pay)
            yield Problem(
                f"{line.quoted} is read as odds, in a table of sums. "
                f'Write "{pay} to 1", or "${pay}" for a fixed sum.',
                line.place,
            )
        elif line.pay.kind == "odds" and -1 < line.net < 0:
            yield Problem(f"{line.quoted} pays back less than the stake. Check it.", line.place)
