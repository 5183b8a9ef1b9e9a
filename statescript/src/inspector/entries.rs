//! An instance's active states and entries as JSON, with the ids that its drawing uses.

use super::journal::{self, Active, Change, Entry, Since, Time};
use crate::info::NodeKind;
use crate::trace::{Cause, Event, Firing, Level, Transition};
use crate::{Info, NodePath};
use serde_json::{Value, json};
use statescript_view::statement_id;
use std::format;
use std::prelude::rust_2024::*;
use std::time::Duration;

pub fn seconds(time: Time) -> f64 {
    Duration::from_nanos(time).as_secs_f64()
}

pub struct Writer {
    /// The item that is drawn.
    pub item: Option<&'static Info>,
}

impl Writer {
    /// What begins the paths in a boxed item. They are rooted there, and so are not in the drawing.
    fn box_name(&self, root: &Info) -> Option<String> {
        let is_drawn = self.item.is_some_and(|item| item.is(root));
        (!is_drawn).then(|| format!("[{}]", root.name()))
    }

    fn path(&self, state: NodePath) -> Vec<String> {
        let names = state.nodes().map(|node| node.name().to_owned());
        self.box_name(state.root())
            .into_iter()
            .chain(names)
            .collect()
    }

    fn id(&self, state: NodePath) -> String {
        self.path(state).join(".")
    }

    /// The id of the state that an item is nested in, and what that puts before a text.
    fn owner(&self, level: Level) -> (String, String) {
        match level
            .owner()
            .map(|owner| self.id(owner))
            .or_else(|| self.box_name(level.root))
        {
            Some(owner) => (owner.clone(), owner + ": "),
            None => Default::default(),
        }
    }

    pub fn active(&self, active: &Active) -> Value {
        let (Since::Entered(time) | Since::Found(time)) = active.since;
        json!({
            "node": active.state.position(),
            "path": self.path(active.state),
            "since": seconds(time),
            "exact": matches!(active.since, Since::Entered(_)),
        })
    }

    pub fn cause(&self, cause: &journal::Cause) -> Value {
        json!({ "state": self.id(cause.state), "number": cause.number, "entry": self.entry(&cause.entry) })
    }

    pub fn entry(&self, entry: &Entry) -> Value {
        let of_state = |kind: &str, state: NodePath, reason: &str| {
            let before = entry
                .before
                .map(|since| self.active(&Active { state, since }));
            let id = self.id(state);
            json!({ "kind": kind, "text": id, "reason": reason, "state": id, "before": before })
        };
        let mut value = match entry.change {
            Change::Found(state) => {
                of_state("found", state, "entered in an untraced call, or loaded")
            }
            Change::Missing(state) => {
                of_state("missing", state, "left in an untraced call, or loaded")
            }
            Change::Panic => {
                json!({ "kind": "panic", "text": format!("{} panicked", entry.call), "reason": "" })
            }
            Change::Traced(Event::Enter(state)) => of_state("enter", state, ""),
            Change::Traced(Event::Exit(state, reason)) => {
                of_state("exit", state, &format!("{reason:?}"))
            }
            Change::Traced(Event::PoolFull(pool)) => {
                of_state("full", pool, "the message was ignored")
            }
            Change::Traced(Event::StepLimit(limit)) => {
                json!({ "kind": "limit", "text": limit.to_string(), "reason": "" })
            }
            Change::Traced(Event::Wire(firing)) => self.wire(firing),
            Change::Traced(Event::Transition(transition)) => self.transition(transition),
        };
        value["time"] = seconds(entry.time).into();
        value["call"] = entry.call.to_string().into();
        value
    }

    fn wire(&self, firing: Firing) -> Value {
        let (owner, prefix) = self.owner(firing.level);
        json!({
            "kind": "wire",
            "text": format!("{prefix}{}", firing.wire()),
            "reason": "",
            "statement": statement_id(&owner, firing.wire().index()),
            "within": owner,
        })
    }

    fn transition(&self, transition: Transition) -> Value {
        let ((from, to), (owner, prefix)) = (transition.ends(), self.owner(transition.level));
        let (statement, starts_block) = match transition.cause() {
            Cause::Rule(rule) => {
                let starts_block = transition.from().is_none() && rule.written_in().is_some();
                (Some(rule.index()), starts_block)
            }
            Cause::Jump(jump) => (Some(jump.item().rules().len() + jump.index()), false),
            Cause::Switch | Cause::Stop | Cause::Replica => (None, false),
        };
        let is_choice = |from: NodePath| from.node().kind() == NodeKind::Choice;
        json!({
            "kind": "transition",
            "text": format!("{prefix}{from} -> {to}"),
            "reason": transition.cause().to_string(),
            "statement": statement.map(|index| statement_id(&owner, index)),
            "within": owner,
            "from": transition.from().map(|from| self.id(from)),
            "to": transition.to().map(|to| self.id(to)),
            "continues": starts_block || transition.from().is_some_and(is_choice),
        })
    }
}
