"""Writes cases as a Rust module that uses only the public API and `support/`."""

from collections.abc import Iterator

import syntax
from effects import Block
from expressions import Constant, Guard, Time
from syntax import ROOT, Case, Graph, Halt, Hooks, Item, Machine, Node, Pattern, Rule, Target, Wire

# What every item carries, for `Subject` to ask of it.
ITEM_ATTRIBUTES = ["#[derive(Clone, Debug, PartialEq, Hash)]"]

INLETS = ["in", "abort", "restart"]


def words(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def braced(keyword: str, block: Block) -> str:
    return f"{keyword} {{ {' '.join(map(str, block))} }}" if block else ""


def guard(test: Guard | None, sustained: bool = False) -> str:
    return f"{'while' if sustained else 'if'} {test}" if test else ""


def pattern(matched: Pattern) -> str:
    return "Input::Poke" if matched.variant == "Poke" else f"Input::Shout({'volume' if matched.binds else '_'})"


def hooks(inline: Hooks) -> str:
    return words(braced("enter", inline.enter), braced("update(dt)", inline.update), braced("exit(why)", inline.exit))


def built_in(name: str, time: Time) -> str:
    return f"{name}::{'millis' if isinstance(time, Constant) else 'new'}({time})"


def option(method: str, value: object) -> str:
    return f".{method}({value})" if value else ""


def value(node: Node) -> str:
    match node.kind:
        case syntax.Timer(duration):
            return built_in("Timer", duration)
        case syntax.Tick(period, max_catch_up):
            return built_in("Tick", period) + option("max_catch_up", max_catch_up)
        case syntax.Repeat(period, times):
            return built_in("Repeat", period) + option("times", times)
        case syntax.Custom(name):
            return f"{name}::new({node.id})"
        case syntax.Nested(item, power) if item.requires_power:
            return f"{item.name}::new({power})"
        case syntax.Nested(item, power):
            return f"{item.name}::new()" + option("with_power", power)
    raise TypeError(f"{node.name} is not a typed state")


def declaration(node: Node) -> str:
    """Leaves a block open, for what it holds."""
    head = node.name
    if node.parameter:
        head += "(x: u32)" if node.needs_argument else f"(x: u32 = {node.parameter.default})"
    inline = hooks(node.hooks)
    match node.kind:
        case syntax.Action(block):
            return braced(f"action {head}", block)
        case syntax.Condition(test):
            return f"condition {head} = {test};"
        case syntax.Choice(None):
            return f"choice {head};"
        case syntax.Choice(verdict):
            return f"choice {head}: {verdict} = w.decide({node.id});"
        case syntax.Join():
            return f"join {head};"
        case syntax.Until(test):
            return f"until {head} = {test};"
        case syntax.Composite(parallel):
            return words("#[parallel]" * parallel, f"state {head} {{", inline)
        case syntax.Watch(test):
            return f"watch {head} = {test};"
        case syntax.Listen(heard, test, block, peek):
            return words("#[peek]" * peek, f"listen {head} = {pattern(heard)}", guard(test), braced("do", block)) + ";"
        case syntax.Inline(finishes=True):
            return words(f"state {head} -> Outcome {{", inline, f"check {{ w.verdict({node.id}) }} }}")
        case syntax.Inline():
            return f"state {head} {{ {inline} }}" if inline else f"state {head};"
    return words("#[keep]" * node.keep, f"state {head} = {value(node)}", inline and f"with {{ {inline} }}") + ";"


def target(to: Target | Halt, by_index: bool = False) -> str:
    if isinstance(to, Halt):
        return "halt" if to.value.port == "Done" else f"halt({to.value})"
    if by_index and not to.argument:
        return f"{to.node}[{INLETS.index(to.inlet)}]"
    suffix = to.resume if to.inlet == "in" else to.inlet
    return to.node + (f".{suffix}" if suffix else "") + (f"({to.argument})" if to.argument else "")


def source(wire: Wire, graph: Graph) -> str:
    if wire.port == "out":
        return wire.source
    if inside := "won" * wire.binds or " | ".join(f"Reason::{reason}" for reason in wire.reasons):
        return f"{wire.source}.{wire.port}({inside})"
    if wire.by_index and wire.port != "_":
        return f"{wire.source}[{graph.nodes[wire.source].outputs.index(wire.port)}]"
    return f"{wire.source}.{wire.port}"


def wires(graph: Graph) -> Iterator[str]:
    for wire in graph.wires:
        targets = ", ".join(target(to, wire.by_index) for to in wire.targets)
        yield f"{source(wire, graph)} -> {words(targets, braced('do', wire.block))};"
    if graph.has_outcome:
        yield f"complete {graph.complete};"


def rule(written: Rule) -> str:
    after = written.after
    targets = [written.target, *written.further_targets] if written.target else []
    tests = " & ".join("!" * (not test.active) + test.state for test in written.tests)
    return words(
        "defer" * written.defers,
        " | ".join(written.sources) + (f".{written.exit}" if written.exit else "") + "(won)" * written.binds,
        f"except {' | '.join(written.excepted)}" if written.excepted else None,
        f"-> {' & '.join(map(target, targets))}" if targets else None,
        f"on {pattern(written.on)}" if written.on else None,
        (f"after {after}ms" if isinstance(after, Constant) else f"after ({after})") if after else None,
        f"for (just_under({written.dropped_at}))" if written.dropped_at else None,
        f"in {tests}" if tests else None,
        guard(written.guard, written.sustained),
        braced("do", written.block),
    )


def contents(item: Item, block: str) -> Iterator[str]:
    for node in item.nodes.values():
        if node.parent == block:
            pool = f"#[pool({node.pool})]" if node.pool else None
            yield words("#[allow(unreachable)]" * node.only_switched_to, pool, declaration(node))
            if node.is_block:
                yield from (f"    {line}" for line in contents(item, node.name))
                yield "}"
    if isinstance(item, Machine):
        yield from (f"{rule(written)};" for written in item.rules if written.written_in == block)


def machine_statements(machine: Machine) -> Iterator[str]:
    yield from (f"jump {keyword} -> {target(to)};" for keyword, to in machine.jumps.items())
    yield braced("on_change(old, new)", machine.on_change)


def statements(item: Item) -> Iterator[str]:
    yield "input Input;"
    if item.has_vars:
        yield "param power: u32;" if item.requires_power else f"param power: u32 = {syntax.POWER};"
        yield "var count: u32 = self.power;"
    if item.pulls:
        yield "var inbox: VecDeque<Input> = VecDeque::new();"
        yield "pull self.inbox.pop_front();"
    yield braced("update(dt)", item.update)
    yield from contents(item, ROOT)
    yield from wires(item) if isinstance(item, Graph) else machine_statements(item)


def definition(item: Item, shared_options: list[str]) -> Iterator[str]:
    """The lines of an item, after those of the items nested in it."""
    for node in item.nodes.values():
        if isinstance(node.kind, syntax.Nested):
            yield from definition(node.kind.item, shared_options)
    yield from ITEM_ATTRIBUTES
    room = [f"held = {item.room}"] if isinstance(item, Machine) and item.room else []
    if options := shared_options + item.options + room:
        yield f"#[graph({', '.join(options)})]"
    kind = "graph" if isinstance(item, Graph) else "machine"
    yield words(f"{kind} {item.name}(w: &mut World)", "-> Outcome" * item.has_outcome, "{")
    yield from (f"    {statement}" for statement in statements(item) if statement)
    yield "}"


def subject(item: Item) -> str:
    """Tells `subject!` which of the optional methods the item has."""
    timers = ", ".join(node.name for node in item.nodes.values() if isinstance(node.kind, syntax.Timer))
    parts = [item.name, f"timers: [{timers}]"]
    if item.has_vars:
        parts.append("var: count")
    if isinstance(item, Machine):
        parts.append(f"states: {item.name}State")
        if item.jumps:
            parts.append(f"jumps: {item.name}Jump")
        if "timed" in item.options:
            parts.append("clock: time_in_state")
        if any(node.is_block for node in item.nodes.values()):
            parts.append("deepest: leaf")
    return f"subject!({', '.join(parts)});"


def invocation(item: Item, options: list[str]) -> list[str]:
    return ["", "graph! {", *(f"    {line}" for line in definition(item, options)), "}", subject(item)]


def test(case: Case) -> Iterator[str]:
    name = case.item.name
    # Saving is slow to compile, and the random cases have all that Forge's have.
    play, options = ("play_and_save", ["serde"]) if case.detailed else ("play", [])
    yield from invocation(case.item, options)
    if case.twin:
        # In a module of its own, since it nests the same items.
        yield from ("", f"mod {name.lower()}_twin {{", "use crate::support::*;", *invocation(case.twin, []))
        yield from (f"pub fn check<S: Subject>() {{ assert_behave_alike::<S, {name}>(); }}", "}")
    yield from ("", "#[test]", f"fn {name.lower()}() {{")
    yield f"    {play}::<{name}>("
    yield f"        World::{'detailed' if case.detailed else 'as_forge_logs'}(),"
    yield f'        "{" ".join(case.calls)}",'
    yield f'        "{" ".join(case.expected)}",'
    yield "    );"
    yield from (f"    {check}::<{name}>();" for check in case.properties)
    if case.twin:
        yield f"    {name.lower()}_twin::check::<{name}>();"
    yield "}"


def module(about: str, cases: list[Case]) -> str:
    header = [f"//! {about}", "//!", "//! @generated by `tests/conformance/oracle`.", "", "use crate::support::*;"]
    return "\n".join([*header, *(line for case in cases for line in test(case))]) + "\n"
