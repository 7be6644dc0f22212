"""The slow, obvious twin of the engine: every card is dealt, and every subset is judged."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

from casino_math.hands.ranking import Category
from casino_math.rules.game import ByShowdown, ByTable, Deal, Paying, Show


@cache
def judged(cards, ranking, deck):
    """(place of the category in the order, deciding ranks) for one hand of at most full size."""
    ranks = sorted((card % 13 for card in cards), reverse=True)
    counts = Counter(ranks)
    shape = sorted(counts.values(), reverse=True)
    by_count = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    full = len(cards) == ranking.size
    flush = full and len({card // 13 for card in cards}) == 1
    unpaired = full and len(counts) == len(cards)
    run = unpaired and ranks[0] - ranks[-1] == len(cards) - 1
    wheel = unpaired and ranks == [12, *range(deck.lowest + len(cards) - 2, deck.lowest - 1, -1)]
    top = [ranks[0] if run else ranks[1]] if run or wheel else None
    readings = {
        Category.HIGH_CARD: shape[0] == 1 and by_count,
        Category.PAIR: shape[0] == 2 and shape[:2] != [2, 2] and by_count,
        Category.TWO_PAIR: shape[:2] == [2, 2] and by_count,
        Category.TRIPS: shape[0] == 3 and shape != [3, 2] and by_count,
        Category.FULL_HOUSE: shape == [3, 2] and by_count,
        Category.QUADS: shape[0] == 4 and by_count,
        Category.FIVE_OF_A_KIND: shape[0] == 5 and by_count,
        Category.STRAIGHT: top,
        Category.FLUSH: flush and ranks,
        Category.STRAIGHT_FLUSH: flush and top,
    }
    return max((ranking.order.index(kind), tuple(by)) for kind, by in readings.items() if by)


@cache
def best(cards, ranking, deck):
    """The strength and grade of the best hand, in the encoding that `ranking` documents."""
    subsets = combinations(cards, min(len(cards), ranking.size))
    place, ranks = max(judged(hand, ranking, deck) for hand in subsets)
    lead = 13 if (place, ranks[:2]) == (0, (12, 11)) else ranks[0]
    return ranking.strength(ranking.order[place], ranks), place * 14 + lead


def line_pay(paytable, table, grade):
    lines = [line for line in paytable.tables[table].lines if grade in line.grades]
    return min(lines, key=lambda line: len(line.grades)).net if lines else None


def capped(paytable, bet, net):
    cap = paytable.limits.cap(bet)
    return net if cap is None else min(net, cap)


def distribution(result):
    """A result in the twin's form: probability by (net, wagered, folded)."""
    chances = Counter()
    for one in result.outcomes:
        chances[one.net, one.wagered, one.folded] += one.probability
    return chances


def deal_side_bet(paytable, bet):
    rules, deck = paytable.tables[bet].rules, paytable.game.deck
    hands = combinations(sorted(deck.cards), rules.cards)
    grades = Counter(best(hand, rules.ranking, deck)[1] for hand in hands)
    chances = Counter()
    for grade, ways in grades.items():
        pay = line_pay(paytable, bet, grade)
        net = capped(paytable, bet, -1 if pay is None else pay)
        chances[net, 1, False] += Fraction(ways, grades.total())
    return chances


def mixed(parts):
    """The mixture of equally likely distributions."""
    total = Counter()
    for part, times in Counter(frozenset(part.items()) for part in parts).items():
        for ending, chance in part:
            total[ending] += chance * times
    return Counter({ending: chance / len(parts) for ending, chance in total.items()})


def mean(chances):
    return sum(net * chance for (net, _, _), chance in chances.items())


def deal_every_hand(paytable):
    """The main bet under best play. The dealer's unseen cards come last, which changes nothing."""
    main, deck = paytable.game.bets["main"], paytable.game.deck
    names = list(main.wagers)
    needed = {action.after for step in main.decisions for action in step.actions}
    sign = 1 if paytable.game.ties_to_more else -1

    def unseen(hand, shown):
        return [card for card in deck.cards if card not in hand + shown]

    @cache
    def strength(cards):
        return best(tuple(sorted(cards)), main.ranking, deck)[0]

    def per_unit(rule, grade, case):
        if isinstance(rule, ByShowdown):
            return per_unit(rule.cases[case - 1], grade, case)
        if isinstance(rule, ByTable):
            pay = line_pay(paytable, rule.table, grade)
            return per_unit(rule.otherwise, grade, case) if pay is None else pay
        return rule

    @cache
    def net(grade, case, wagers, fees):
        staked = dict(zip(names, wagers, strict=True))
        total = sum(staked[name] * per_unit(main.settlements[name], grade, case) for name in names)
        for bonus in main.bonuses:
            pay = line_pay(paytable, bonus.table, grade)
            if pay is not None and pay > 0:
                total += staked[bonus.wager] * (pay if bonus.flat is None else bonus.flat)
        return capped(paytable, "main", total - fees)

    @cache
    def cases(hand, shown):
        if not main.dealt().dealer:
            return Counter([0])
        hidden = combinations(unseen(hand, shown), main.dealt().dealer - len(shown))
        mine, theirs = strength(hand), (strength(cards + shown) for cards in hidden)
        return Counter(
            0
            if one < (main.qualifier.low if main.qualifier else 0)
            else 1
            if mine > one
            else 2
            if mine == one
            else 3
            for one in theirs
        )

    def is_open(action, hand, taken):
        if action.after and action.after not in taken:
            return False
        if isinstance(action.hand, Paying):
            pay = line_pay(paytable, action.hand.table, best(hand, main.ranking, deck)[1])
            return (pay is not None and pay > 0) == action.hand.pays
        return not action.hand or action.hand.low <= strength(hand) < action.hand.high

    def dealt(cards, at, hand, shown, *money):
        more = combinations(unseen(hand, shown), cards)
        return mixed([play(at, tuple(sorted(hand + new)), shown, *money) for new in more])

    @cache
    def play(at, hand, shown, wagers, fees, taken):
        if at == len(main.steps):
            chances, grade, met = Counter(), best(hand, main.ranking, deck)[1], cases(hand, shown)
            for case, ways in met.items():
                ending = net(grade, case, wagers, fees), sum(wagers) + fees, False
                chances[ending] += Fraction(ways, met.total())
            return chances
        step, money = main.steps[at], (wagers, fees, taken)
        if isinstance(step, Deal):
            return dealt(0 if step.to_dealer else step.cards, at + 1, hand, shown, *money)
        if isinstance(step, Show):
            return mixed([play(at + 1, hand, (card,), *money) for card in unseen(hand, ())])
        options = []
        for action in (action for action in step.actions if is_open(action, hand, taken)):
            staked = dict(zip(names, wagers, strict=True))
            if action.takes_back:
                staked[action.takes_back] = 0
            if action.wager:
                staked[action.wager] += action.bet
            total = sum(staked.values()) + fees + action.fee
            chances = Counter({(-total, total, True): Fraction(1)})
            if not action.folds:
                kept = taken | ({action.name} & needed)
                after = tuple(staked.values()), fees + action.fee, kept
                chances = dealt(action.buys, at + 1, hand, shown, *after)
            options.append(((mean(chances), sign * total, -sign * action.folds), chances))
        return max(options, key=lambda option: option[0])[1]

    return play(0, (), (), tuple(main.wagers.values()), Fraction(0), frozenset())
