//! An item's statements as one flat list, each known by where it stands.

use super::snippet::lifted;
use crate::source::{SourceFile, range};
use proc_macro2::TokenTree;
use statescript_syntax::names::plain;
use statescript_syntax::tree::{Contents, Edge, Endpoint, Form, Item, Node, Statement};
use std::ops::Range;

/// The first byte of a statement after its attributes.
pub type At = usize;

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub statement: &'a Statement,
    /// The state that it is written in.
    pub parent: Option<At>,
    /// The braces that it is written in.
    pub among: &'a Contents,
}

fn parts<'a>(among: &'a Contents, parent: Option<At>, found: &mut Vec<Part<'a>>) {
    for statement in &among.statements {
        let part = Part {
            statement,
            parent,
            among,
        };
        found.push(part);
        if let Some(contents) = part.contents() {
            parts(contents, Some(part.at()), found);
        }
    }
}

impl<'a> Part<'a> {
    /// In written order, so each state comes before what is in it.
    pub fn all(item: &'a Item) -> Vec<Self> {
        let mut found = Vec::new();
        item.contents
            .iter()
            .for_each(|contents| parts(contents, None, &mut found));
        found
    }

    /// With its attributes, and without its indent.
    pub fn text(self, file: &SourceFile) -> String {
        lifted(file, self.bytes())
    }

    pub fn at(self) -> At {
        self.statement.keyword.byte_range().start
    }

    /// With its attributes.
    pub fn bytes(self) -> Range<usize> {
        range(self.statement.extent)
    }

    pub fn node(self) -> Option<&'a Node> {
        match &self.statement.form {
            Form::Node(node) => Some(node),
            _ => None,
        }
    }

    pub fn edge(self) -> Option<&'a Edge> {
        match &self.statement.form {
            Form::Edge(edge) => Some(edge),
            _ => None,
        }
    }

    /// That of the node which it declares.
    pub fn name(self) -> Option<String> {
        Some(plain(&self.node()?.name))
    }

    pub fn contents(self) -> Option<&'a Contents> {
        self.node()?.contents.as_ref()
    }

    pub fn is_state(self) -> bool {
        self.node().is_some_and(|node| node.keyword == "state")
    }

    pub fn is_start(self) -> bool {
        self.edge()
            .is_some_and(|edge| edge.source.name == "start" && edge.defer.is_none())
    }

    pub fn has_attribute(self, name: &str) -> bool {
        self.statement.attributes.iter().any(|it| it.name == name)
    }

    /// Its tokens after its attributes.
    pub fn tokens(self) -> Vec<TokenTree> {
        let own = self.at()..self.bytes().end;
        let all = self.among.braces.stream().into_iter();
        all.filter(|token| own.contains(&token.span().byte_range().start))
            .collect()
    }

    pub fn sources(self) -> Vec<&'a Endpoint> {
        let edge = self.edge().into_iter();
        edge.flat_map(|edge| [&edge.source].into_iter().chain(&edge.alternatives))
            .collect()
    }

    pub fn exceptions(self) -> Vec<&'a Endpoint> {
        let except = self.edge().and_then(|edge| edge.except.as_ref());
        except.into_iter().flat_map(|it| &it.value).collect()
    }

    pub fn targets(self) -> Vec<&'a Endpoint> {
        match &self.statement.form {
            Form::Edge(edge) => edge.targets.iter().flat_map(|it| &it.value).collect(),
            Form::Jump(jump) => vec![&jump.target],
            _ => Vec::new(),
        }
    }

    /// Each place where it names a node.
    pub fn endpoints(self) -> Vec<&'a Endpoint> {
        let tests = self.edge().and_then(|edge| edge.tests.as_ref());
        let tested = tests
            .into_iter()
            .flat_map(|it| &it.value)
            .map(|it| &it.state);
        [
            self.sources(),
            self.exceptions(),
            self.targets(),
            tested.collect(),
        ]
        .concat()
    }
}
