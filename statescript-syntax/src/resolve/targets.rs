//! Where a machine's rules and jumps lead.

use super::scope::{End, Scope};
use crate::configure::Placed;
use crate::diagnostic::nearest;
use crate::ir::{self, Destination, Entry, NodeId, Resume};
use crate::names;
use crate::tree::{self, Edge, Endpoint, Port};
use std::collections::HashMap;

const RESUMES: [(&str, Resume); 2] = [("resume", Resume::Shallow), ("resume_deep", Resume::Deep)];

impl Scope<'_> {
    pub(super) fn destination(
        &mut self,
        edge: &Edge,
        targets: &tree::Clause<Vec<Endpoint>>,
    ) -> Option<Destination> {
        match &targets.value[..] {
            [] => {
                let help = "write `-> state` or `-> halt`; to stay in the state, leave the arrow out: `state on Pattern do { .. };`";
                self.errors
                    .report(targets.keyword, "this rule has `->` but no target", help);
                self.gaps.any_target = true;
                None
            }
            [target] if target.name == "halt" && !self.doubtful.contains("halt") => {
                Some(Destination::Halt(self.halt(target)))
            }
            [target] => self.entered(target).map(Destination::Node),
            [_, second, ..] if edge.comma.is_some() => {
                if self.nodes.iter().any(ir::Node::is_block) {
                    let help = "join them with `&`: `-> chase & aim`";
                    self.errors.report(
                        edge.comma?,
                        "a rule's targets are not separated by `,`",
                        help,
                    );
                } else {
                    let help = "a machine is in one state at a time; to run several at once, make them the regions of a `#[parallel]` block";
                    self.errors
                        .report(second.name.span(), "a rule has only one target", help);
                }
                None
            }
            several => {
                let entries: Vec<_> = several
                    .iter()
                    .map(|target| self.one_of_several(target))
                    .collect();
                entries
                    .into_iter()
                    .collect::<Option<_>>()
                    .map(Destination::Several)
            }
        }
    }

    fn one_of_several(&mut self, target: &Endpoint) -> Option<Entry> {
        let name = &target.name;
        if name != "halt" {
            let entry = self.entered(target)?;
            if self.nodes[entry.node].is_state() {
                return Some(entry);
            }
        }
        self.errors.report(
            name.span(),
            format_args!("`{name}` cannot be one of several targets"),
            format_args!("only states are joined with `&`: write `-> {name}` alone"),
        );
        None
    }

    fn entered(&mut self, target: &Endpoint) -> Option<Entry> {
        let node = self.node(&target.name, End::Target)?;
        let resume = match &target.port {
            Some(port) => Some(self.resume(node, port)?),
            None => None,
        };
        Some(Entry {
            resume,
            ..self.entry(node, target)
        })
    }

    fn resume(&mut self, node: NodeId, port: &Port) -> Option<Resume> {
        let (name, is_block) = (&self.nodes[node].name, self.nodes[node].is_block());
        let word = match port {
            Port::Name(word) => names::plain(word),
            Port::Index(..) => String::new(),
        };
        let resume = RESUMES.iter().find(|(known, _)| *known == word);
        let (problem, help) = match resume {
            Some(&(_, resume)) if is_block => return Some(resume),
            Some(_) => (
                format!("`{name}` is not a block, so it has no history to resume"),
                if self.nodes[node].is_typed() {
                    format!(
                        "write `-> {name}`, and mark it `#[keep]` to go on with the value that it had"
                    )
                } else {
                    format!("write `-> {name}`, or resume the block around it")
                },
            ),
            None if is_block => (
                format!("`{name}` can only be entered or resumed"),
                match nearest(&word, &RESUMES.map(|(known, _)| known)) {
                    Some(meant) => format!("did you mean `{name}.{}`?", RESUMES[meant].0),
                    None if self.ids.contains_key(&word) => {
                        format!("names are unique in a machine, so write just `-> {word}`")
                    }
                    None => {
                        format!("write `-> {name}`, `-> {name}.resume` or `-> {name}.resume_deep`")
                    }
                },
            ),
            None => (
                "the target of a rule has no ports".to_owned(),
                format!("write `-> {name}`; a rule from a state to itself leaves and re-enters it"),
            ),
        };
        self.gaps.nodes.extend(self.ids.get(&word).copied());
        self.errors.report(port.span(), problem, help);
        None
    }

    pub(super) fn jumps(&mut self, jumps: Vec<Placed<tree::Jump>>) -> Vec<ir::Jump> {
        let mut seen = HashMap::new();
        let mut resolved = Vec::new();
        for Placed {
            docs, statement, ..
        } in jumps
        {
            let tree::Jump { keyword, target } = statement;
            let word = names::plain(&keyword);
            let to = self.entered(&target);
            if to.is_none() || seen.contains_key(&word) {
                self.excuse([&target]);
            }
            if let Some(&first) = seen.get(&word) {
                self.errors.duplicate(
                    format_args!("jump keyword `{word}`"),
                    first,
                    keyword.span(),
                    "rename or remove one of them",
                );
                continue;
            }
            seen.insert(word, keyword.span());
            // The stub of a broken machine keeps the keyword, and never reads where it leads.
            let to = to.unwrap_or(Entry {
                node: NodeId::MAX,
                span: keyword.span(),
                args: Vec::new(),
                resume: None,
            });
            resolved.push(ir::Jump { docs, keyword, to });
        }
        resolved
    }
}
