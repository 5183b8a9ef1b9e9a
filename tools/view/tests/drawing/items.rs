//! Items of any size, made from a seed.

use fastrand::Rng;
use statescript_view::{Item, ItemKind, Node, Origin, Port, PortKind, Statement, Target};
use std::sync::Arc;

pub fn state(name: &str, parent: Option<usize>) -> Node {
    Node {
        name: name.to_owned(),
        parent,
        ..Node::default()
    }
}

pub fn statement(origin: Origin, to: usize) -> Statement {
    Statement {
        origin,
        targets: vec![Target::Enter(to)],
        ..Statement::default()
    }
}

pub fn rule(from: usize, to: usize) -> Statement {
    Statement {
        after: Some("1s".to_owned()),
        ..statement(Origin::Nodes(vec![from]), to)
    }
}

fn numbered(index: usize, parent: Option<usize>, dice: &mut Rng) -> Node {
    state(&format!("{}{index}", "s".repeat(dice.usize(1..9))), parent)
}

pub fn chain(size: usize, dice: &mut Rng) -> Item {
    let rules = (0..size).map(|from| rule(from, (from + 1) % size));
    Item {
        nodes: (0..size).map(|index| numbered(index, None, dice)).collect(),
        statements: [statement(Origin::Start, 0)]
            .into_iter()
            .chain(rules)
            .collect(),
        ..Item::default()
    }
}

/// A machine in which each state is reached from an earlier one, and has two more rules to anywhere.
pub fn tangle(size: usize, dice: &mut Rng) -> Item {
    let nodes = (0..size).map(|index| numbered(index, None, dice)).collect();
    let mut statements = vec![statement(Origin::Start, 0)];
    statements.extend((1..size).map(|to| rule(dice.usize(..to), to)));
    statements.extend((0..2 * size).map(|from| rule(from / 2, dice.usize(..size))));
    statements.extend((0..3).map(|_| statement(Origin::Any(Vec::new()), dice.usize(..size))));
    Item {
        nodes,
        statements,
        ..Item::default()
    }
}

/// A machine with blocks, regions and nested graphs, and rules from any level to any other.
pub fn chart(size: usize, dice: &mut Rng) -> Item {
    let mut item = Item::default();
    add_children(&mut item, None, size, dice);
    let count = item.nodes.len();
    item.statements
        .extend((0..count).map(|from| rule(from, dice.usize(..count))));
    item
}

fn add_children(item: &mut Item, block: Option<usize>, mut room: usize, dice: &mut Rng) {
    let is_parallel = block.is_some_and(|block| item.nodes[block].is_parallel);
    let (mut siblings, share) = (Vec::new(), room / 2);
    while room > 0 {
        let index = item.nodes.len();
        let is_block = is_parallel || dice.u8(..5) == 0;
        let inside = if is_block {
            dice.usize(..=share).min(room - 1)
        } else {
            0
        };
        item.nodes.push(Node {
            is_parallel: inside > 3 && !is_parallel && dice.bool(),
            nested: (inside == 0 && dice.u8(..20) == 0).then(|| Arc::new(graph(4, dice))),
            ..numbered(index, block, dice)
        });
        if !is_parallel {
            item.statements.push(match dice.choice(&siblings) {
                Some(&from) => rule(from, index),
                None => Statement {
                    written_in: block,
                    ..statement(Origin::Start, index)
                },
            });
        }
        add_children(item, Some(index), inside, dice);
        siblings.push(index);
        room -= 1 + inside;
    }
}

/// A graph in which some nodes have two wires in, and some abort an earlier one.
pub fn graph(size: usize, dice: &mut Rng) -> Item {
    let ports = [("subgraph", PortKind::Subgraph), ("Done", PortKind::Exit)];
    let ports = ports.map(|(name, kind)| Port {
        name: name.to_owned(),
        kind,
        is_standard: false,
    });
    let node = |index| Node {
        ports: ports.to_vec(),
        ..numbered(index, None, dice)
    };
    let nodes = (0..size).map(node).collect();
    let mut statements = vec![statement(Origin::Start, 0)];
    for to in 1..size {
        for _ in 0..=dice.u8(..4) / 3 {
            let port = ports[dice.usize(..2)].name.clone();
            statements.push(statement(Origin::Port(dice.usize(..to), port), to));
        }
        if dice.u8(..5) == 0 {
            let targets = vec![Target::Abort(dice.usize(..to))];
            statements.push(Statement {
                targets,
                ..statement(Origin::Port(to, "Done".to_owned()), 0)
            });
        }
    }
    Item {
        kind: ItemKind::Graph,
        nodes,
        statements,
        ..Item::default()
    }
}
