//! The ports and bans of a state's type, as far as source alone can tell.

use crate::analysis::Analyses;
use crate::index::{self, Definition, DefinitionKind, Index, ItemId, Meaning, Namespace, ScopeId};
use proc_macro2::TokenStream;
use quote::ToTokens;
use statescript::__private::{Payload, PortNames};
use statescript::{Done, ExitEvents, Never, Repeat, State, Tick, Timer};
use statescript_syntax::derive::{self, Role};
use statescript_syntax::diagnostic::Diagnostics;
use statescript_syntax::ir::derive::StateDerive;
use statescript_syntax::ir::{Body, Code, Destination, Node, NodeKind};
use statescript_syntax::names::{find_ident, plain};
use statescript_syntax::syntax::Cursor;
use statescript_syntax::text;
use syn::{Fields, Generics, Variant};

/// How many aliases are followed, since they may form a circle.
const MOST_ALIASES: usize = 16;

#[derive(Default)]
pub struct StateType {
    /// Its exits, events, subgraph ports and variants.
    pub ports: [Vec<String>; 4],
    /// The form of each exit.
    pub payloads: Vec<Payload>,
    pub bans: Vec<String>,
    pub nested: Option<ItemId>,
    /// Whether a `#[cfg]` or an error may make the real ports differ.
    pub is_doubtful: bool,
}

impl StateType {
    fn of_names(ports: PortNames, payloads: &[Payload]) -> Self {
        Self {
            ports: ports.map(|names| names.iter().map(ToString::to_string).collect()),
            payloads: payloads.to_vec(),
            ..Self::default()
        }
    }

    fn built_in<S: State>() -> Self {
        Self::of_names(S::PORTS, <S::Exit as ExitEvents>::PAYLOADS)
    }

    fn exits<E: ExitEvents>() -> Self {
        Self::of_names([E::NAMES, &[], &[], &[]], E::PAYLOADS)
    }

    /// For the runtime, whose descriptions last for good.
    pub fn leak_ports(&self) -> PortNames {
        let leak = |name: &String| &*name.clone().leak();
        (self.ports.each_ref()).map(|names| &*Vec::from_iter(names.iter().map(leak)).leak())
    }
}

/// Looks up types from one place in the source.
#[derive(Clone, Copy)]
pub struct Types<'a> {
    pub analyses: &'a Analyses<'a>,
    pub scope: ScopeId,
    /// Those of what is written there. Nothing is known of a type that uses one.
    pub generics: &'a Generics,
}

impl<'a> Types<'a> {
    pub fn of_node(self, node: &Node) -> Option<StateType> {
        match &node.kind {
            NodeKind::Typed { ty, .. } => self.state(ty.to_token_stream()),
            NodeKind::Inline { check, .. } => self.exits(check.as_ref()?.exit.to_token_stream()),
            NodeKind::Computed { exit, .. } => self.exits(exit.to_token_stream()),
            _ => None,
        }
    }

    /// The text of a constant tag, or else the expression as it is written.
    pub fn tag(self, expression: &Code) -> String {
        let path = index::path(&mut Cursor::over(expression.clone()));
        let constant = match self.find(&path, Namespace::Value) {
            Some(Meaning::Definition(id)) => match &self.index().definitions[id].kind {
                DefinitionKind::Tag(text) => Some(text.clone()),
                _ => None,
            },
            _ => index::tag(expression.clone()),
        };
        constant.unwrap_or_else(|| text::code(expression))
    }

    /// Where a type is declared.
    pub fn definition(self, ty: TokenStream) -> Option<&'a Definition> {
        match self.meaning(ty)? {
            Meaning::Definition(id) => Some(&self.index().definitions[id]),
            _ => None,
        }
    }

    pub fn of_definition(self, definition: &Definition) -> Option<StateType> {
        let scope = definition.site.scope;
        if let DefinitionKind::Item(id) = definition.kind {
            return self.of_item(id, scope);
        }
        let (model, is_doubtful) = self.derived(definition, Role::State)?;
        let generics = &model.subject.generics;
        let there = Types {
            scope,
            generics,
            ..self
        };
        let mut state = match &model.exits {
            Some(exits) => there.exits(exits.to_token_stream())?,
            None => StateType::default(),
        };
        for (group, ty) in [(1, &model.events), (2, &model.subgraphs)] {
            if let Some(ty) = ty {
                let ports = there.variants(there.meaning(ty.to_token_stream())?, Role::Ports)?;
                state.is_doubtful |= ports.is_doubtful;
                state.ports[group] = ports.ports[0].clone();
            }
        }
        state.ports[3] = model
            .subject
            .variants
            .iter()
            .map(|it| plain(&it.ident))
            .collect();
        state.bans = model.bans.iter().map(|ban| there.tag(ban)).collect();
        state.is_doubtful |= is_doubtful;
        Some(state)
    }

    fn index(self) -> &'a Index {
        self.analyses.index
    }

    fn state(self, ty: TokenStream) -> Option<StateType> {
        match self.meaning(ty)? {
            Meaning::Statescript(name) if name == "Timer" => Some(StateType::built_in::<Timer>()),
            Meaning::Statescript(name) if name == "Tick" => Some(StateType::built_in::<Tick>()),
            Meaning::Statescript(name) if name == "Repeat" => Some(StateType::built_in::<Repeat>()),
            Meaning::Definition(id) => self.of_definition(&self.index().definitions[id]),
            _ => None,
        }
    }

    fn of_item(self, id: ItemId, scope: ScopeId) -> Option<StateType> {
        let analysis = self.analyses.of(id);
        let item = analysis.item.as_ref()?;
        let generics = &item.header.generics;
        let halts = |to: &Option<_>| matches!(to, Some(Destination::Halt(_)));
        let mut state = match (&item.header.exit, &item.body) {
            (Some(exit), _) => Types {
                scope,
                generics,
                ..self
            }
            .exits(exit.to_token_stream())?,
            (None, Body::Machine(it)) if !it.rules.iter().any(|rule| halts(&rule.to)) => {
                StateType::default()
            }
            (None, _) => StateType::exits::<Done>(),
        };
        let rests_on_halt = item.header.exit.is_none() && matches!(item.body, Body::Machine(_));
        state.is_doubtful |= rests_on_halt && (analysis.is_conditional || !analysis.is_valid);
        state.nested = Some(id);
        Some(state)
    }

    fn exits(self, ty: TokenStream) -> Option<StateType> {
        let path = index::path(&mut Cursor::over(ty.clone()));
        // A glob of a dependency is unlikely to replace these two, so it is not read for them.
        let wanted = self.index().wants_dependencies.get();
        let meaning = self.meaning(ty);
        let standard = match (&meaning, &**path.last()?) {
            (Some(Meaning::Statescript(name)), _) if name == "Done" => StateType::exits::<Done>(),
            (Some(Meaning::Statescript(name)), _) if name == "Never" => StateType::exits::<Never>(),
            (Some(Meaning::Definition(_)), _) => return self.variants(meaning?, Role::ExitEvents),
            (_, "Result") => StateType::exits::<Result<(), ()>>(),
            (_, "Option") => StateType::exits::<Option<()>>(),
            _ => return None,
        };
        self.index().wants_dependencies.set(wanted);
        Some(standard)
    }

    /// An enum's variants, as if they were exits.
    fn variants(self, meaning: Meaning, role: Role) -> Option<StateType> {
        let Meaning::Definition(id) = meaning else {
            return None;
        };
        let (model, is_doubtful) = self.derived(&self.index().definitions[id], role)?;
        let variants = &model.subject.variants;
        let payload = |variant: &Variant| match variant.fields {
            Fields::Unit => Payload::Unit,
            Fields::Unnamed(_) => Payload::Tuple,
            Fields::Named(_) => Payload::Struct,
        };
        let mut state = StateType {
            payloads: variants.iter().map(payload).collect(),
            is_doubtful,
            ..StateType::default()
        };
        state.ports[0] = variants.iter().map(|it| plain(&it.ident)).collect();
        Some(state)
    }

    /// With whether it is doubtful.
    fn derived(self, definition: &Definition, role: Role) -> Option<(StateDerive, bool)> {
        let mut errors = Diagnostics::default();
        let (model, is_conditional) = read_derive(self.index(), definition, role, &mut errors)?;
        Some((model, is_conditional || !errors.is_empty()))
    }

    fn meaning(self, ty: TokenStream) -> Option<Meaning> {
        let is_parameter = |name: &_| self.generics.type_params().any(|it| it.ident == *name);
        if find_ident(ty.clone(), &is_parameter).is_some() {
            return None;
        }
        let (mut there, mut ty) = (self, ty);
        for _ in 0..MOST_ALIASES {
            let meaning = there.find(&index::path(&mut Cursor::over(ty)), Namespace::Type)?;
            let Meaning::Definition(id) = meaning else {
                return Some(meaning);
            };
            let definition = &self.index().definitions[id];
            let DefinitionKind::Alias(target) = &definition.kind else {
                return Some(meaning);
            };
            (there.scope, ty) = (definition.site.scope, target.clone());
        }
        None
    }

    /// The meaning of a path, if it has exactly one.
    fn find(self, path: &[String], namespace: Namespace) -> Option<Meaning> {
        let mut meanings = self.index().resolve(self.scope, path, namespace);
        if meanings.contains(&Meaning::Unread) && path != ["Box"] {
            self.index().wants_dependencies.set(true);
        }
        meanings.pop().filter(|_| meanings.is_empty())
    }
}

/// What one of our derives reads from a type that has it, and whether `#[cfg]` may change that.
pub fn read_derive(
    index: &Index,
    definition: &Definition,
    role: Role,
    errors: &mut Diagnostics,
) -> Option<(StateDerive, bool)> {
    let DefinitionKind::Derived(derives, tokens) = &definition.kind else {
        return None;
    };
    let (scope, name) = (definition.site.scope, format!("{role:?}"));
    if !derives
        .iter()
        .any(|path| index.is_our_macro(scope, path, &name))
    {
        return None;
    }
    let input: syn::DeriveInput = syn::parse2(tokens.clone()).ok()?;
    let mentions = |tokens, word| find_ident(tokens, &|name| name == word).is_some();
    let has_conditional_variants = match &input.data {
        syn::Data::Enum(data) => mentions(data.variants.to_token_stream(), "cfg"),
        _ => false,
    };
    let has_conditional_keys = (input.attrs.iter())
        .any(|it| it.path().is_ident("cfg_attr") && mentions(it.to_token_stream(), "state"));
    let model = derive::read(input, role, errors);
    Some((model, has_conditional_variants || has_conditional_keys))
}
