//! Which fields each sort of statement has, and where they stand.

use super::field::{Field, Style};
use super::parts::Part;
use super::snippet::trimmed;
use crate::source::{SourceFile, group_at, range, span_range};
use proc_macro2::{Delimiter, TokenTree};
use statescript_syntax::ir::NodeKind;
use statescript_syntax::tree::{Attr, Clause, Edge, Form, Item, Kind, Node};
use std::ops::Range;

/// Each field of a statement, or of the item, with its text. One that is absent has none.
pub fn fields(file: &SourceFile, item: &Item, part: Option<Part>) -> Vec<(&'static str, String)> {
    let all = find(file, item, part).into_iter();
    all.map(|field| (field.name, field.text(file))).collect()
}

/// Where each field is, or would go.
pub fn find(file: &SourceFile, item: &Item, part: Option<Part>) -> Vec<Field> {
    let mut finder = Finder {
        file,
        fields: Vec::new(),
        end: 0,
    };
    let Some(part) = part else {
        finder.item(item);
        return finder.fields;
    };
    finder.docs(&part.statement.attributes, part.bytes().start);
    match &part.statement.form {
        Form::Edge(edge) => finder.edge(part, edge, item.kind),
        Form::Node(node) => finder.node(part, node, item.kind),
        _ => {}
    }
    finder.fields
}

struct Finder<'a> {
    file: &'a SourceFile,
    fields: Vec<Field>,
    /// The end of the last field that is written.
    end: usize,
}

impl Finder<'_> {
    /// Fields are added in the order in which they are written.
    fn next(&mut self, name: &'static str, style: Style, place: Option<Range<usize>>) {
        let (slot, places) = (self.end, Vec::from_iter(place));
        self.end = places.first().map_or(slot, |it| it.end.max(slot));
        self.fields.push(Field {
            name,
            style,
            places,
            slot,
        });
    }

    /// One that does not apply is a field while it is written, so that it can be cleared.
    fn clause<T>(
        &mut self,
        name: &'static str,
        style: Style,
        clause: &Option<Clause<T>>,
        applies: bool,
    ) {
        if applies || clause.is_some() {
            self.next(name, style, clause.as_ref().map(|it| range(it.extent)));
        }
    }

    /// Only `///` comments. Docs in other forms stay as they are.
    fn docs(&mut self, attributes: &[Attr], slot: usize) {
        let places = attributes
            .iter()
            .map(|it| span_range(self.file, it.brackets.span()));
        let places = places
            .filter(|it| self.file.text[it.clone()].starts_with("///"))
            .collect();
        self.fields.push(Field {
            name: "docs",
            style: Style::Docs,
            places,
            slot,
        });
    }

    fn attribute(&mut self, name: &'static str, style: Style, attributes: &[Attr], slot: usize) {
        let word = if let Style::Attribute(word) = style {
            word
        } else {
            name
        };
        let found = attributes.iter().find(|it| it.name == word).map(|it| {
            let brackets = it.brackets.span().byte_range();
            self.file.text[..brackets.start]
                .rfind('#')
                .unwrap_or(brackets.start)..brackets.end
        });
        let places = Vec::from_iter(found);
        self.fields.push(Field {
            name,
            style,
            places,
            slot,
        });
    }

    fn item(&mut self, item: &Item) {
        let (text, bytes) = (&self.file.text, range(item.extent));
        self.docs(&item.attributes, bytes.start);
        let attributes_end = item
            .attributes
            .last()
            .map_or(bytes.start, |it| it.brackets.span().byte_range().end);
        let slot = trimmed(text, attributes_end..bytes.end).start;
        self.attribute("derive", Style::Attribute("derive"), &item.attributes, slot);
        self.attribute("options", Style::Attribute("graph"), &item.attributes, slot);
        let name_end = item.header.name.span().byte_range().end;
        let generics = item
            .rust
            .first()
            .filter(|_| item.header.generics.lt_token.is_some());
        let before = generics.map_or(name_end, |it| range(*it).end);
        let open = text[before..].find('(').map(|offset| before + offset);
        let context = open.and_then(|at| group_at(self.file.tokens.clone(), at));
        let context = context.map(|(_, group)| group.span().byte_range());
        self.next("context", Style::Words("(", ")"), context);
        let after_context = item
            .rust
            .iter()
            .map(|it| range(*it))
            .find(|it| it.start >= self.end);
        let exit = after_context.filter(|_| item.header.exit.is_some());
        let exit = exit.and_then(|it| Some(text[..it.start].rfind("->")?..it.end));
        self.next("exit", Style::Words(" -> ", ""), exit);
    }

    fn edge(&mut self, part: Part, edge: &Edge, kind: Kind) {
        let last = [part.sources(), part.exceptions()]
            .concat()
            .pop()
            .unwrap_or(&edge.source);
        let from = range(edge.source.extent).start..range(last.extent).end;
        self.next("from", Style::Words("", ""), Some(from));
        let (is_rule, defers) = (kind == Kind::Machine, edge.defer.is_some());
        self.clause("to", Style::Words(" -> ", ""), &edge.targets, !defers);
        let words = |keyword| Style::Words(keyword, "");
        self.clause("on", words(" on "), &edge.on, is_rule);
        self.clause("after", words(" after "), &edge.after, is_rule);
        self.clause("for", words(" for "), &edge.limit, is_rule && defers);
        self.clause("in", words(" in "), &edge.tests, is_rule);
        self.clause("if", words(" if "), &edge.guard, is_rule);
        self.clause("while", words(" while "), &edge.sustained, is_rule);
        self.clause("do", Style::Block(" do "), &edge.block, !defers);
    }

    fn node(&mut self, part: Part, node: &Node, kind: Kind) {
        let (tokens, attributes) = (part.tokens(), &part.statement.attributes);
        let bytes = |token: &TokenTree| token.span().byte_range();
        let group = |token: Option<&TokenTree>, delimiter| match token {
            Some(TokenTree::Group(group)) if group.delimiter() == delimiter => {
                Some(group.span().byte_range())
            }
            _ => None,
        };
        // A piece of Rust, with the token that introduces it.
        let text = &self.file.text;
        let led_by = |word: &str| {
            part.statement
                .rust
                .iter()
                .map(|it| range(*it))
                .find_map(|rust| {
                    let lead = tokens.iter().map(bytes).rfind(|it| it.end <= rust.start)?;
                    text[..lead.end]
                        .ends_with(word)
                        .then(|| lead.end - word.len()..rust.end)
                })
        };
        let (is_state, in_machine) = (node.keyword == "state", kind == Kind::Machine);
        let is_typed = matches!(node.kind, NodeKind::Typed { .. });
        let has_check = matches!(node.kind, NodeKind::Inline { check: Some(_), .. });

        self.end = node.name.span().byte_range().end;
        if matches!(node.keyword, "state" | "action" | "condition" | "choice") {
            self.next(
                "params",
                Style::Words("(", ")"),
                group(tokens.get(2), Delimiter::Parenthesis),
            );
        }
        if has_check {
            self.next("type", Style::Words(" -> ", ""), led_by("->"));
        } else if is_typed || matches!(node.kind, NodeKind::Computed { .. }) {
            self.next("type", Style::Words(": ", ""), led_by(":"));
        }
        match &node.kind {
            NodeKind::Action(block) => {
                self.next("body", Style::Block(" "), Some(block.span().byte_range()))
            }
            NodeKind::Join | NodeKind::Choice => {}
            _ if has_check => {}
            _ => self.next("value", Style::Words(" = ", ""), led_by("=")),
        }
        if let NodeKind::Listen(listen) = &node.kind {
            self.next("if", Style::Words(" if ", ""), led_by("if"));
            let keyword = tokens
                .iter()
                .map(bytes)
                .rfind(|it| &text[it.clone()] == "do");
            let block = listen.block.as_ref().map(|it| it.span().byte_range());
            self.next(
                "do",
                Style::Block(" do "),
                keyword
                    .zip(block)
                    .map(|(word, block)| word.start..block.end),
            );
        }
        for (name, applies) in [
            ("enter", is_state),
            ("update", is_state),
            ("exit", is_state),
            ("check", has_check),
        ] {
            let mut hooks = node.contents.iter().flat_map(|it| &it.statements);
            let hook = hooks.find(|it| matches!(it.form, Form::Hook(word, _) if word == name));
            if applies {
                self.next(
                    name,
                    Style::Hook,
                    hook.map(|it| it.keyword.byte_range().start..range(it.extent).end),
                );
            }
        }
        let lasts = matches!(node.keyword, "state" | "watch" | "listen" | "until");
        let is_block = node
            .contents
            .iter()
            .flat_map(|it| &it.statements)
            .any(|it| matches!(it.form, Form::Node(_)));
        let settings = [
            ("tag", Style::Tag, lasts),
            ("bans", Style::Attribute("bans"), lasts),
            ("pool", Style::Attribute("pool"), is_state && !in_machine),
            ("parallel", Style::Flag, is_block),
            ("keep", Style::Flag, is_typed && in_machine),
            ("peek", Style::Flag, node.keyword == "listen"),
        ];
        for (name, style, applies) in settings {
            if applies || part.has_attribute(name) {
                self.attribute(name, style, attributes, part.at());
            }
        }
    }
}
