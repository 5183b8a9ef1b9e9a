//! What is known of a machine before its code is written, and how its methods call each other.

use super::slot::Slot;
use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::thresholds::MOST_SIMPLE;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Machine, NodeId, Options};
use crate::lower::machine::Lowered;
use crate::names::plain;
use proc_macro2::{Ident, Literal};

/// Whom a pass over the active states is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Leader,
    /// A machine that follows replicas, and so runs its hooks without its rules.
    Follower,
}

pub struct Plan<'a> {
    pub cx: &'a Context<'a>,
    pub machine: &'a Machine,
    pub lowered: &'a Lowered<'a>,
    pub slot: Slot<'a>,
    pub has_blocks: bool,
    pub has_store: bool,
    /// Whether its methods pass a `MachinePass` around.
    pub has_pass: bool,
    /// Whether it is small and stores only its slot, so that the runtime can make its transitions.
    pub is_simple: bool,
    /// The `#[keep]` states that an earlier region can leave before they have had a slice.
    pub owed: Vec<NodeId>,
    /// The first parameters of each dispatch method, and the arguments that pass them on.
    parameters: Tokens,
    arguments: Tokens,
    /// The same arguments, in a method of the machine.
    item_arguments: Tokens,
    /// In a method of the machine, statements that bind the locals which `arguments` names.
    item_locals: Tokens,
}

impl Role {
    pub fn name(self, name: &str) -> String {
        match self {
            Self::Leader => name.to_owned(),
            Self::Follower => format!("follow_{name}"),
        }
    }
}

impl<'a> Plan<'a> {
    pub fn new(cx: &'a Context<'a>, lowered: &'a Lowered<'a>) -> Self {
        let slot = Slot::new(cx, lowered);
        let (item, machine) = (cx.item, lowered.machine);
        let is_later_region = |node: NodeId| {
            let parent = cx.node(node).parent.map(|block| cx.node(block));
            parent.is_some_and(|parent| parent.is_parallel && parent.children[0] != node)
        };
        let owed: Vec<_> = (cx.states.iter().copied())
            .filter(|&node| slot.is_kept(node))
            .filter(|&node| is_later_region(node) || item.ancestors(node).any(is_later_region))
            .collect();
        let options = &item.header.options;
        let has_pass = options.settle.is_some()
            || options.update_on_transition.is_some()
            || lowered.defers()
            || (item.has_blocks() && machine.on_change.is_some())
            || !owed.is_empty()
            || (cx.states.iter()).any(|&node| lowered.must_know_if_left(node));

        let store = slot.store_field().map(|(field, _)| field.ty);
        let has_store = store.is_some();
        let parts = [
            (code!(slot), code!(__slot), Some(slot.ty())),
            (
                code!(kept),
                code!(__kept),
                slot.kept_field().map(|(field, _)| field.ty),
            ),
            (code!(store), code!(__store), store),
            (code!(sync), code!(__sync), cx.ledgers_type()),
        ];
        let (mut names, mut fields, mut types) = (Vec::new(), Vec::new(), Vec::new());
        for (name, field, ty) in parts {
            if let Some(ty) = ty {
                names.push(name);
                fields.push(field);
                types.push(ty);
            }
        }
        let is_simple = names.len() == 1
            && !has_pass
            && !item.has_blocks()
            && machine.on_change.is_none()
            && options.auto_restart.is_none()
            && cx.states.len() <= MOST_SIMPLE
            && cx.states_come_first();
        let [pass_parameter, pass, new_pass, local_pass] = [
            code!(pass: &mut __rt::MachinePass,),
            code!(pass,),
            code!(&mut __rt::MachinePass::new(),),
            code!(let pass = &mut __rt::MachinePass::new();),
        ]
        .map(|tokens| only_if(has_pass, || tokens));
        let (this, context) = (&cx.this, &cx.context_type);
        Self {
            parameters: code! {
                &mut #this, #(#names: &mut #types,)* #pass_parameter ctx: &mut #context, observer: __O,
            },
            arguments: code!(#(#names,)* #pass ctx, observer,),
            item_arguments: code!(#(&mut self.#fields,)* #new_pass ctx, observer,),
            item_locals: code!(#(let #names = &mut self.#fields;)* #local_pass),
            cx,
            machine,
            lowered,
            slot,
            has_blocks: item.has_blocks(),
            has_store,
            has_pass,
            is_simple,
            owed,
        }
    }

    pub fn options(&self) -> &'a Options {
        &self.cx.item.header.options
    }

    /// Whether the update hooks go to whichever state is active after the rules.
    pub fn is_eager(&self) -> bool {
        self.options().update_on_transition.is_some()
    }

    pub fn is_timed(&self) -> bool {
        self.options().timed.is_some()
    }

    pub fn children(&self, block: Option<NodeId>) -> Vec<NodeId> {
        match block {
            Some(block) => self.cx.node(block).children.clone(),
            None => self.cx.item.children_of(None).collect(),
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = NodeId> {
        let states = self.cx.states.iter().copied();
        states.filter(|&node| self.cx.node(node).is_block())
    }

    /// The machine itself, and then each block.
    pub fn levels(&self) -> impl Iterator<Item = Option<NodeId>> {
        std::iter::once(None).chain(self.blocks().map(Some))
    }

    /// The state's index in the state enum, as a literal.
    pub fn state_number(&self, node: NodeId) -> Literal {
        number(self.cx.state_index(node))
    }

    /// The last node that is, or is inside, the state.
    pub fn last_in(&self, state: NodeId) -> NodeId {
        let last_child = self.cx.node(state).children.last();
        last_child.map_or(state, |&child| self.last_in(child))
    }

    /// The method that plays `role` for a node, or for the machine. No role begins with another and
    /// an underscore, so no two methods get one name.
    pub fn name(&self, role: &str, node: impl Into<Option<NodeId>>) -> Ident {
        ident(&match node.into() {
            Some(node) => format!("__{role}_{}", plain(&self.cx.node(node).name)),
            None => format!("__{role}"),
        })
    }

    /// Declares a dispatch method.
    pub fn method(&self, name: &Ident, extra: &Tokens, output: &Tokens, body: &Tokens) -> Tokens {
        self.declare(name, &code!(), extra, output, body)
    }

    /// `constants` are generic parameters. With no `output` it returns nothing.
    pub fn declare(
        &self,
        name: &Ident,
        constants: &Tokens,
        extra: &Tokens,
        output: &Tokens,
        body: &Tokens,
    ) -> Tokens {
        let parameters = &self.parameters;
        let output = only_if(!output.is_empty(), || code!(-> #output));
        code! {
            #[inline]
            fn #name<#constants __O: __rt::Observer>(#parameters #extra) #output { #body }
        }
    }

    /// Declares one that gives the step.
    pub fn step_method(&self, name: &Ident, extra: &Tokens, body: &Tokens) -> Tokens {
        self.method(name, extra, &self.cx.step_type(), body)
    }

    /// Declares a block's method that is compiled once for each of its leaves, which `__LEAF` names.
    /// The optimiser joins those of one leaf, so a call costs one dispatch however deep that is.
    pub fn leaf_method(
        &self,
        name: &Ident,
        extra: &Tokens,
        output: &Tokens,
        body: &Tokens,
    ) -> Tokens {
        self.declare(name, &code!(const __LEAF: u16,), extra, output, body)
    }

    /// Calls a dispatch method from another.
    pub fn call(&self, name: &Ident, extra: &Tokens) -> Tokens {
        let (vars, arguments) = (self.cx.vars(), &self.arguments);
        code!(#vars.#name(#arguments #extra))
    }

    pub fn call_for_leaf(&self, name: &Ident, leaf: &Tokens, extra: &Tokens) -> Tokens {
        let (vars, arguments) = (self.cx.vars(), &self.arguments);
        code!(#vars.#name::<#leaf, __O>(#arguments #extra))
    }

    /// Calls a dispatch method from a method of the machine.
    pub fn call_from_item(&self, name: &str, extra: &Tokens) -> Tokens {
        let (name, arguments) = (ident(name), &self.item_arguments);
        code!(self.__vars.#name(#arguments #extra))
    }

    /// What a dispatch method would hold, as statements for a method of the machine.
    pub fn in_item(&self, body: &dyn Fn() -> Tokens) -> Tokens {
        let (locals, body) = (&self.item_locals, self.cx.in_item(body));
        code!(#locals #body)
    }

    /// In a method of the machine, binds `slot` and `store` to shared references.
    pub fn borrow_storage(&self) -> Tokens {
        let store = only_if(self.has_store, || code!(let store = &self.__store;));
        code!(let slot = &self.__slot; #store)
    }

    /// Runs a step of the typed state `node`, on the locals `value` and `ctx`.
    pub fn step(&self, name: &str, node: NodeId, extra: &Tokens) -> Tokens {
        let step = self.cx.step("in_machine", name, node);
        code!(#step(value, ctx, #extra))
    }

    /// Only a jump can skip hooks, so only a machine with jumps passes this flag around.
    pub fn hooks_argument(&self, flag: &Tokens) -> Tokens {
        only_if(!self.machine.jumps.is_empty(), || code!(#flag,))
    }

    pub fn hooks_parameter(&self) -> Tokens {
        self.hooks_argument(&code!(hooks: bool))
    }

    /// A state's inline hook and that of its type, each to be run unless a jump skips it.
    pub fn unless_skipped(
        &self,
        node: NodeId,
        inline: Tokens,
        own: impl FnOnce() -> Tokens,
    ) -> (Tokens, Tokens) {
        let own = only_if(self.cx.node(node).is_typed(), own);
        if self.machine.jumps.is_empty() {
            return (inline, own);
        }
        let own = only_if(!own.is_empty(), || {
            let ty = &self.cx.types.of_node(node).name;
            code!(if hooks || <#ty as __rt::State>::NESTED { #own })
        });
        (
            only_if(!inline.is_empty(), || code!(if hooks { #inline })),
            own,
        )
    }
}
