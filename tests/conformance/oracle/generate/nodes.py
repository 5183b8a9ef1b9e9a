"""Random nodes."""

from collections.abc import Callable, Sequence

import syntax
from effects import Block, Effect, Increment, Note, NoteExit, NoteUpdate, UseTimer
from expressions import Bound, Field, Odd, Span
from generate.dice import TIMER_VERBS, Dice, Names, bound_by
from generate.families import Feature
from syntax import Hooks, Item, Kind, Node, Parameter

MakeItem = Callable[[Dice], Item]
ARGUMENT = Bound("x")

# The kinds of node that only an item with the feature has, and those that only one which polls has.
NEEDS_FEATURE = {"until": Feature.UNTIL, "join": Feature.JOINS, "verdict": Feature.VERDICTS}
POLLED = ["Probe", "Stance", "Stopwatch", "watch", "until", "finishing"]


def random_label(dice: Dice, weights: dict[str, int]) -> str:
    labels = [
        label
        for label in weights
        if (dice.depth or label != "nested")
        and (dice.polls or label not in POLLED)
        and (label not in NEEDS_FEATURE or dice.has(NEEDS_FEATURE[label]))
    ]
    return dice.rng.choices(labels, [weights[label] for label in labels])[0]


def random_parameter(dice: Dice) -> Parameter | None:
    return Parameter(dice.rng.choice([None, 4, 7])) if dice.has(Feature.ARGUMENTS, 0.4) else None


def random_node(dice: Dice, name: str, label: str, make_item: MakeItem, around: Sequence[Field] = ()) -> Node:
    """`around` is the parameters of the blocks that it is in."""
    node = Node(name, dice.id(), syntax.Inline(), random_parameter(dice))
    node.kind = random_kind(dice, node, label, make_item)
    if label == "timer" and around and not node.parameter and dice.chance(0.5):
        node.kind = syntax.Timer(Span(dice.rng.choice(around)))
    if isinstance(node.kind, syntax.Inline):
        node.hooks = random_hooks(dice, node, around)
    elif node.is_state and label not in ("watch", "listen", "until") and dice.has(Feature.WITH_HOOKS, 0.4):
        node.hooks = random_hooks(dice, node, around)
    return node


def random_kind(dice: Dice, node: Node, label: str, make_item: MakeItem) -> Kind:
    """Takes the node's parameter away if the kind has no use for it."""
    rng = dice.rng
    names: Names = [ARGUMENT] if node.parameter else []
    match label:
        case "action":
            return syntax.Action(dice.block(Note("a", node.id), names))
        case "condition":
            return syntax.Condition(Odd(ARGUMENT) if names else dice.test(2))
        case "inline" | "finishing":
            return syntax.Inline(finishes=label == "finishing")
        case "timer":
            return syntax.Timer(Span(ARGUMENT) if names else dice.time())
        case "tick" | "repeat":
            period = Span(ARGUMENT) if names else dice.time(may_be_zero=dice.polls)
            return (syntax.Tick if label == "tick" else syntax.Repeat)(period, rng.choice([None, None, 1, 2, 3]))
        case "nested":
            item = make_item(dice.for_nested_item())
            if item.has_vars:
                passes = item.requires_power or dice.chance(0.5)
                return syntax.Nested(item, ARGUMENT if names else dice.number() if passes else None)
            node.parameter = None
            return syntax.Nested(item)
    node.parameter = None
    match label:
        case "watch":
            return syntax.Watch(dice.test(2))
        case "until":
            return syntax.Until(dice.flag() if dice.chance(0.5) else dice.test(3))
        case "join":
            return syntax.Join()
        case "verdict":
            return syntax.Choice(rng.choice(list(syntax.VERDICTS)))
        case "listen":
            return random_listen(dice)
        case "Probe" | "Stance" | "Fuse" | "Stopwatch":
            return syntax.Custom(label)
    raise ValueError(f"unknown kind of node {label}")


def random_listen(dice: Dice) -> syntax.Listen:
    pattern = dice.pattern()
    names: Names = [Bound("volume")] if pattern.binds else []
    guard = dice.guard(2, names) if dice.chance(0.3) else None
    names = [*names, *bound_by(guard)]
    return syntax.Listen(
        pattern,
        guard=guard,
        block=dice.block(Note("h", dice.id()), names) if names or dice.has(Feature.BLOCKS, 0.5) else (),
        peek=dice.chance(0.3),
    )


def own_fields(node: Node) -> list[Field]:
    return [Field(node.name)] if node.parameter and isinstance(node.kind, syntax.Inline | syntax.Composite) else []


def random_hooks(dice: Dice, node: Node, around: Sequence[Field] = ()) -> Hooks:
    ident = dice.id()
    fields = own_fields(node) + [field for field in around if dice.chance(0.5)]

    def hook(note: Effect, probability: float) -> Block:
        if not dice.chance(probability):
            return ()
        block = dice.block(note, fields)
        if fields and dice.chance(0.5):
            return (*block, Increment(dice.rng.choice(fields).state))
        if isinstance(node.kind, syntax.Timer) and dice.reads_timers and dice.chance(0.4):
            return (*block, UseTimer(node.name, dice.rng.choice(TIMER_VERBS), optional=False))
        return block

    return Hooks(hook(Note("+", ident), 0.8), hook(NoteUpdate(ident), 0.5 * dice.polls), hook(NoteExit(ident), 0.8))


def item_update(dice: Dice) -> Block:
    return dice.block(NoteUpdate(dice.id())) if dice.polls and dice.has(Feature.UPDATE, 0.4) else ()
