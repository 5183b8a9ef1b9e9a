//! Turns an item, and the nested items that are open, into cards.

use crate::card::{Card, ROOT, Role};
use crate::ids::{node_ids, statement_id};
use crate::{Item, ItemKind, Node, Origin, Statement, Target, rows};
use std::collections::HashMap;

/// An item with no more nodes and statements than these is small.
const SMALL_ITEM: (usize, usize) = (12, 24);

/// A `start` with more targets than this needs rows.
const MAX_DOT_ARROWS: usize = 3;

pub fn deal(item: &Item, is_open: &dyn Fn(&str) -> bool) -> Vec<Card> {
    let mut cards = vec![Card::default()];
    add_item(&mut cards, item, ROOT, is_open);
    cards
}

fn add_item(cards: &mut Vec<Card>, item: &Item, owner: usize, is_open: &dyn Fn(&str) -> bool) {
    cards[owner].holds_graph = item.kind == ItemKind::Graph;
    let ids = node_ids(item, &cards[owner].id);
    let mut level = Level {
        first: cards.len(),
        cards,
        item,
        owner,
        markers: HashMap::new(),
    };
    for (node, id) in item.nodes.iter().zip(ids) {
        level.add_node(node, id);
    }
    // Each level has its `start`, even in source that has no statement for it yet.
    level.marker(None, Role::Start);
    for block in item.nodes.iter().filter_map(|node| node.parent) {
        if !item.nodes[block].is_parallel {
            level.marker(Some(block), Role::Start);
        }
    }
    for (index, statement) in item.statements.iter().enumerate() {
        level.add_statement(index, statement);
    }
    level.shrink_plain_starts();

    let first = level.first;
    for (card, node) in (first..).zip(&item.nodes) {
        rows::complete_ports(item.kind, node, &mut cards[card].rows);
        if let Some(nested) = node.nested.as_ref().filter(|_| is_open(&cards[card].id)) {
            add_item(cards, nested, card, is_open);
        }
    }
}

/// One item on its way into the deck.
struct Level<'a> {
    cards: &'a mut Vec<Card>,
    item: &'a Item,
    owner: usize,
    /// The card of the item's first node. The others follow it.
    first: usize,
    /// The cards that are no node, by their container and their word.
    markers: HashMap<(usize, &'static str), usize>,
}

impl Level<'_> {
    fn container(&self, block: Option<usize>) -> usize {
        block.map_or(self.owner, |block| self.first + block)
    }

    fn add(&mut self, mut card: Card) -> usize {
        let index = self.cards.len();
        card.in_small_item =
            self.item.nodes.len() <= SMALL_ITEM.0 && self.item.statements.len() <= SMALL_ITEM.1;
        self.cards[card.parent].children.push(index);
        self.cards.push(card);
        index
    }

    fn add_node(&mut self, node: &Node, id: String) {
        let pool = node.pool.as_ref().map(|size| format!("pool of {size}"));
        let tag = node.tag.as_ref().map(|tag| format!("#{tag}"));
        let bans = (!node.bans.is_empty()).then(|| format!("bans {}", node.bans.join(", ")));
        self.add(Card {
            id,
            title: node.name.clone(),
            kind: node.kind.word(),
            notes: [node.code.clone(), pool, tag, bans]
                .into_iter()
                .flatten()
                .collect(),
            parent: self.container(node.parent),
            is_parallel: node.is_parallel,
            is_pool: node.pool.is_some(),
            nests: node.nested.is_some(),
            ..Card::default()
        });
    }

    fn marker(&mut self, block: Option<usize>, role: Role) -> usize {
        let (kind, title) = match role {
            Role::Any => ("any", "any state"),
            Role::Jumps => ("jumps", "jumps"),
            Role::Halt => ("halt", "halt"),
            Role::Start | Role::Dot | Role::Node => ("start", "start"),
        };
        let parent = self.container(block);
        if let Some(&card) = self.markers.get(&(parent, kind)) {
            return card;
        }
        let card = self.add(Card {
            id: format!("{}@{kind}", self.cards[parent].id),
            title: title.to_owned(),
            role,
            kind,
            parent,
            ..Card::default()
        });
        self.markers.insert((parent, kind), card);
        card
    }

    fn add_statement(&mut self, index: usize, statement: &Statement) {
        let sources = match &statement.origin {
            Origin::Start => vec![self.marker(statement.written_in, Role::Start)],
            Origin::Any(_) => vec![self.marker(statement.written_in, Role::Any)],
            Origin::Jump(_) => vec![self.marker(None, Role::Jumps)],
            origin => origin
                .nodes()
                .iter()
                .map(|node| self.first + node)
                .collect(),
        };
        let id = statement_id(&self.cards[self.owner].id, index);
        for source in sources {
            let item = self.item;
            let card_of = |target: Target| match target.node() {
                Some(node) => self.first + node,
                None => self.marker(None, Role::Halt),
            };
            let rows = rows::of_statement(item, statement, &id, card_of);
            self.cards[source].rows.extend(rows);
        }
    }

    /// A `start` that leads straight to its neighbours has nothing to say, and is only a dot.
    fn shrink_plain_starts(&mut self) {
        let most = match self.item.kind {
            ItemKind::Graph => MAX_DOT_ARROWS,
            ItemKind::Machine => 1,
        };
        for &index in self.markers.values() {
            let card = &self.cards[index];
            let is_beside = |target: usize| self.cards[target].parent == card.parent;
            let mut targets = card.rows.iter().map(|row| row.target);
            if card.role == Role::Start
                && card.rows.len() <= most
                && targets.all(|target| target.is_some_and(is_beside))
            {
                self.cards[index].role = Role::Dot;
            }
        }
    }
}
