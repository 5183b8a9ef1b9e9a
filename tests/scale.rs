//! Large items compile and run within rustc's default limits.
//!
//! Each test writes a program that asserts its own result. The largest take a while to compile:
//! `cargo test --test scale -- --include-ignored` runs them too.

use std::path::Path;

/// A ring of states, walked once around.
fn machine(states: usize) -> String {
    let statements = lines(0..states, |n| {
        let next = (n + 1) % states;
        format!("state s{n} {{ enter {{ *total += 1; }} }} s{n} -> s{next} after 1s;")
    });
    let item = format!("machine Subject(total: &mut usize) {{ start -> s0; {statements} }}");
    program(&item, states, states + 1)
}

/// The same ring, with its states in a few blocks of this size.
fn blocks(count: usize, size: usize) -> String {
    let states = count * size;
    let statements = lines(0..count, |block| {
        let first = block * size;
        let inside = lines(first..first + size, |n| {
            let next = (n + 1) % states;
            format!("state s{n} {{ enter {{ *total += 1; }} }} s{n} -> s{next} after 1s;")
        });
        format!(
            "state b{block} {{ start -> s{first}; {inside} }} b{block} -> halt if *total > 999;"
        )
    });
    let item = format!("machine Subject(total: &mut usize) {{ start -> b0; {statements} }}");
    program(&item, states, states + 1)
}

/// Timers that each start the next.
fn chain(nodes: usize) -> String {
    let statements = lines(0..nodes, |n| {
        let next = if n + 1 == nodes {
            "halt".to_owned()
        } else {
            format!("t{}", n + 1)
        };
        format!("state t{n} = Timer::secs(1); t{n}.Done -> {next} do {{ *total += 1; }};")
    });
    let item = format!("graph Subject(total: &mut usize) {{ start -> t0; {statements} }}");
    program(&item, nodes, nodes)
}

/// States that are all active at once, and end with their owner.
fn fan(nodes: usize) -> String {
    let statements = lines(1..nodes, |n| {
        format!("state s{n} {{ exit {{ *total += 1; }} }} owner.subgraph -> s{n};")
    });
    let owner = "state owner = Timer::secs(1); start -> owner;";
    let item = format!("graph Subject(total: &mut usize) {{ {owner} {statements} }}");
    program(&item, 1, nodes - 1)
}

/// Items of the `kinds` in turn, around one timer.
fn nesting(levels: usize, kinds: &[&str]) -> String {
    let items = lines(0..levels, |n| {
        let kind = kinds[n % kinds.len()];
        let name = if n == 0 {
            "Subject".to_owned()
        } else {
            format!("Level{n}")
        };
        let inner = if n + 1 == levels {
            "Timer::secs(1)".to_owned()
        } else {
            format!("Level{}::new()", n + 1)
        };
        format!(
            "#[derive(Clone, Debug)] {kind} {name}(total: &mut usize) {{
                state inner = {inner}; start -> inner; inner.Done -> halt do {{ *total += 1; }};
            }}"
        )
    });
    program(&items, 1, levels)
}

/// Forks that join again, so that the paths double with each.
fn diamonds(count: usize) -> String {
    let statements = lines(0..count, |n| {
        let next = n + 1;
        format!(
            "action left{n} {{}} action right{n} {{}} state join{next} {{ exit {{ *total += 1; }} }}
            join{n}.subgraph -> left{n}, right{n}; left{n} -> join{next}; right{n} -> join{next};"
        )
    });
    let first = "state join0 = Timer::secs(1); start -> join0;";
    let item = format!("graph Subject(total: &mut usize) {{ {first} {statements} }}");
    program(&item, 1, count)
}

fn lines(range: std::ops::Range<usize>, line: impl Fn(usize) -> String) -> String {
    range.map(line).collect::<Vec<_>>().join("\n")
}

fn program(items: &str, seconds: usize, total: usize) -> String {
    format!(
        "use statescript::*;
        graph! {{ {items} }}
        fn main() {{
            let (mut subject, mut total) = (Subject::new(), 0);
            subject.start(&mut total);
            for _ in 0..{seconds} {{
                subject.update(&mut total, core::time::Duration::from_secs(1));
            }}
            assert_eq!(total, {total});
        }}"
    )
}

fn run(programs: &[(&str, String)]) {
    let cases = trybuild::TestCases::new();
    for (name, source) in programs {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.rs"));
        std::fs::write(&path, source).expect("the target directory is writable");
        cases.pass(path);
    }
}

#[test]
fn past_a_word_of_nodes_and_deeply_nested() {
    run(&[
        ("machine_65", machine(65)),
        // The most states that each have a variant of their own.
        ("machine_126", machine(126)),
        ("chain_65", chain(65)),
        ("fan_65", fan(65)),
        ("nesting_30", nesting(30, &["machine", "graph"])),
        ("diamonds_20", diamonds(20)),
    ]);
}

#[test]
#[ignore = "slow to compile"]
fn hundreds_of_nodes_and_each_kind_nested() {
    run(&[
        ("graphs_30", nesting(30, &["graph"])),
        ("machines_30", nesting(30, &["machine"])),
        ("machine_257", machine(257)),
        ("blocks_2_of_130", blocks(2, 130)),
        ("blocks_13_of_10", blocks(13, 10)),
        ("chain_257", chain(257)),
        ("fan_257", fan(257)),
        ("machine_1000", machine(1000)),
        ("chain_1000", chain(1000)),
        ("fan_1000", fan(1000)),
    ]);
}
