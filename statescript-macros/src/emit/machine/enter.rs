//! The methods that enter a state, and those that choose what is active inside a block.

use super::plan::Plan;
use super::slot::kept_name;
use crate::code::Tokens;
use crate::emit::context::fields;
use crate::emit::tokens::{number, only_if};
use crate::ir::{Entry, NodeId, Resume};
use crate::lower::machine::{Arrival, Site};
use proc_macro2::Ident;

impl Plan<'_> {
    pub fn entering(&self) -> Tokens {
        let states = self.cx.states.iter().copied();
        let own = states
            .filter(|&node| self.has_work_on_entering(node) && !self.is_entered_in_place(node));
        let mut methods: Tokens = own.map(|node| self.enter_method(node)).collect();
        methods.extend(self.blocks().map(|block| self.start_method(block)));
        methods.extend(self.cx.states.iter().map(|&node| self.streak_methods(node)));
        let resumed = self.lowered.resumed.iter();
        methods.extend(resumed.map(|&(block, how)| self.resume_method(block, how)));
        methods
    }

    pub fn has_work_on_entering(&self, node: NodeId) -> bool {
        let declaration = self.cx.node(node);
        declaration.has_value() || declaration.hooks().enter.is_some() || self.notes_leaf(node)
    }

    /// Statements that store a state which is being entered, with the local `value` if it has one.
    pub fn occupy(&self, node: NodeId) -> Tokens {
        let (occupy, count) = (
            self.slot.occupy(node),
            self.count_entry(self.cx.node(node).parent),
        );
        code!(#occupy #count)
    }

    /// Statements that make the state's value and store it. A kept item's history is left in the
    /// local `history`.
    fn build(&self, node: NodeId) -> Tokens {
        let (declaration, field) = (self.cx.node(node), kept_name(node));
        let names = self.among_blocks(declaration.parent, &code!(&mut));
        let build = fields::build_value_among(self.cx, node, names).map(|value| {
            if self.slot.is_kept(node) {
                code! {
                    let (value, history) = match __rt::Option::take(&mut kept.#field) {
                        __rt::Some(__rt::Kept { value, history }) => (value, history),
                        __rt::None => (#value, __rt::None),
                    };
                    let value = __rt::TypedState::new(value);
                }
            } else if declaration.is_typed() {
                code!(let value = __rt::TypedState::new(#value); let history = __rt::None;)
            } else {
                code!(let value = #value;)
            }
        });
        let attach = only_if(declaration.is_typed(), || {
            self.tell_ledgers("attach", &code!(&value.value))
        });
        let occupy = self.occupy(node);
        code!(#build #attach #occupy)
    }

    /// The enter hooks of a state that has been stored. An inline state's is one block or `if`.
    pub fn enter_hooks(&self, node: NodeId) -> Tokens {
        let (declaration, index) = (self.cx.node(node), number(node));
        let inline =
            (self.within(node, &code!(&mut))).hook(declaration.hooks().enter.as_ref(), code!(()));
        let (inline, own) = self.unless_skipped(node, inline, || {
            let enter = self.step("enter", node, &code!(history, observer.inside(#index)));
            if self.cx.is_replicated() {
                return code!(if !__rt::Ledgers::leaves_to_replica(sync, &value.value) { #enter; });
            }
            code!(#enter;)
        });
        let mut hooks = code!(#inline #own);
        if declaration.has_value() {
            hooks = self.with_opened(node, &code!(&mut), hooks);
        }
        hooks
    }

    fn enter_method(&self, node: NodeId) -> Tokens {
        let note = only_if(self.notes_leaf(node), || {
            let state = number(self.cx.state_index(node));
            code!(pass.note_entered(#state);)
        });
        let (mut parameter, mut build) = (fields::parameter(self.cx, node), self.build(node));
        // In a debug build each move of a value takes its size on the stack. The moves get a method
        // of their own, which has returned before a nested item starts.
        let builder = only_if(self.cx.node(node).is_typed(), || {
            let name = self.name("build", node);
            let output = code!(__rt::Option<u16>);
            let builder = self.method(&name, &parameter, &output, &code!(#build history));
            let arguments = only_if(!parameter.is_empty(), || code!(arguments));
            let (call, ty) = (
                self.call(&name, &arguments),
                fields::tuple_type(self.cx, node),
            );
            parameter = only_if(!parameter.is_empty(), || code!(arguments: #ty));
            build = code!(let history = #call;);
            builder
        });
        let flag = self.hooks_parameter();
        let (index, hooks) = (number(node), self.enter_hooks(node));
        let body = code!(#build observer.enter(#index); #note #hooks);
        let method = self.method(
            &self.name("enter", node),
            &code!(#flag #parameter),
            &code!(),
            &body,
        );
        code!(#builder #method)
    }

    /// Statements that enter one state, and nothing inside it. Without `arguments` it takes its
    /// defaults.
    pub fn enter(&self, node: NodeId, arguments: Option<&Ident>, hooks: &Tokens) -> Tokens {
        if !self.has_work_on_entering(node) {
            let (occupy, index) = (self.occupy(node), number(node));
            return code!(#occupy observer.enter(#index););
        }
        if self.is_entered_in_place(node) {
            let enter = self.call_simple("__enter", node, &code!(), hooks);
            return code!(#enter;);
        }
        let (name, hooks) = (self.name("enter", node), self.hooks_argument(hooks));
        if arguments.is_some() || self.cx.node(node).params.is_empty() {
            let enter = self.call(&name, &code!(#hooks #arguments));
            return code!(#enter;);
        }
        let defaults = self.cx.embed().arguments(&self.bare_entry(node));
        let enter = self.call(&name, &code!(#hooks defaults));
        code!(let defaults = #defaults; #enter;)
    }

    pub fn bare_entry(&self, node: NodeId) -> Entry {
        Entry {
            node,
            span: self.cx.node(node).name.span(),
            args: Vec::new(),
            resume: None,
        }
    }

    /// The statements of one step of entering. `arguments` has a local for each target that needs one.
    pub fn arrival(&self, step: Arrival, arguments: &[Option<Ident>], hooks: &Tokens) -> Tokens {
        let call = match step {
            Arrival::State(node, target) => {
                let arguments = target.and_then(|target| arguments[target].as_ref());
                return self.enter(node, arguments, hooks);
            }
            Arrival::Entered(node) => return self.first_readings(node),
            Arrival::Start(block) => self.call(&self.name("start", block), &code!()),
            Arrival::Resume(block, how) => self.call(&self.resume_name(block, how), &code!()),
            Arrival::Choice(_) | Arrival::Halt => return Tokens::new(),
        };
        code!(let _ = #call;)
    }

    /// Statements that enter a state with its defaults, and what `how` or `start` chooses inside it.
    pub fn enter_unnamed(&self, state: NodeId, how: Option<Resume>) -> Tokens {
        let steps = Arrival::unnamed(self.cx.item, state, how).into_iter();
        steps
            .map(|step| self.arrival(step, &[], &code!(true)))
            .collect()
    }

    /// Reads the guard of each of the state's `while` rules.
    pub fn first_readings(&self, node: NodeId) -> Tokens {
        let rules = self.lowered.sustained(node);
        let read = |rule| self.read_streak(rule, node, &code!(__rt::Duration::ZERO));
        rules.map(read).collect()
    }

    /// The block's `start` rules, as a body that gives the step.
    pub fn start_rules(&self, block: Option<NodeId>) -> Tokens {
        self.on_arrival(self.lowered.rules.starts(block), Site::Start(block), None)
    }

    /// Enters each region. If one needs arguments, every rule that leads here names it instead.
    fn enter_regions(&self, block: NodeId, how: Option<Resume>) -> Tokens {
        let regions = self.cx.node(block).children.iter();
        let regions = regions.filter(|&&region| !self.lowered.needs_arguments(region));
        regions
            .map(|&region| self.enter_unnamed(region, how))
            .collect()
    }

    fn start_method(&self, block: NodeId) -> Tokens {
        let body = if self.cx.node(block).is_parallel {
            let regions = self.enter_regions(block, None);
            code!(#regions __rt::Step::Ran)
        } else {
            self.start_rules(Some(block))
        };
        self.step_method(&self.name("start", block), &code!(), &body)
    }

    fn resume_name(&self, block: NodeId, how: Resume) -> Ident {
        let role = match how {
            Resume::Shallow => "resume",
            Resume::Deep => "recall",
        };
        self.name(role, block)
    }

    fn resume_method(&self, block: NodeId, how: Resume) -> Tokens {
        let body = if self.cx.node(block).is_parallel {
            let regions = self.enter_regions(block, Some(how));
            code!(#regions __rt::Step::Ran)
        } else {
            let children = self.cx.node(block).children.iter().copied();
            let children = children.filter(|&child| !self.lowered.needs_arguments(child));
            let arms = children.map(|child| {
                let state = self.cx.state_variant(child);
                let enter = self.enter_unnamed(child, (how == Resume::Deep).then_some(how));
                code!(__rt::Some(#state) => { #enter __rt::Step::Ran })
            });
            let (history, start) = (
                self.slot.history(block),
                self.call(&self.name("start", block), &code!()),
            );
            code!(match #history { #(#arms)* _ => #start })
        };
        self.step_method(&self.resume_name(block, how), &code!(), &body)
    }
}
