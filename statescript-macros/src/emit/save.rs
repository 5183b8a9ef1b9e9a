//! `#[graph(serde)]`: what the saves of graphs and of machines have in common.

use super::context::{Context, fields, is_generic};
use super::item::vars;
use super::tokens::{declared, ident, located_at, number};
use crate::code::{Splice, Tokens};
use crate::ir::{NodeId, Var};
use crate::names::plain;
use proc_macro2::{Ident, Span};
use std::collections::HashMap;
use syn::Type;
use syn::spanned::Spanned;

/// The serde impls, if the item asks for them.
///
/// `module` is the part of the runtime for its kind, and `layout` gives the items of that `Layout`
/// which differ between the kinds.
pub fn impls(cx: &Context, module: &str, layout: impl FnOnce(&mut Codecs) -> Tokens) -> Tokens {
    let Some(option) = cx.item.header.options.serde else {
        return Tokens::new();
    };
    let state_enum = state_enum(cx);
    let item = cx.if_sound(|| {
        let mut codecs = Codecs::new(cx);
        let layout = layout(&mut codecs);
        codecs.finish(&ident(module), &layout)
    });
    let stub = code!(__rt::stub());
    let item = item.unwrap_or_else(|| Codecs::new(cx).serde_impls(&stub, &stub));
    let message = "`#[graph(serde)]` needs the cargo feature `serde` of statescript\n\
        help: add `features = [\"serde\"]` to that dependency in Cargo.toml";
    let error = code_at!(option=> ::core::compile_error!(#message););
    code!(__rt::with_serde! { { use __rt::save as __sv; #state_enum #item } else { #error } })
}

/// The state enum is saved by name, for the vars and the users that keep one.
fn state_enum(cx: &Context) -> Tokens {
    let name = &cx.state_enum;
    code! {
        #[automatically_derived]
        impl __sv::Serialize for #name {
            fn serialize<__S: __sv::Serializer>(
                &self,
                serializer: __S,
            ) -> __rt::Result<__S::Ok, __S::Error> {
                serializer.serialize_str(Self::name(*self))
            }
        }

        #[automatically_derived]
        impl<'__de> __sv::Deserialize<'__de> for #name {
            fn deserialize<__D: __sv::Deserializer<'__de>>(
                deserializer: __D,
            ) -> __rt::Result<Self, __D::Error> {
                __rt::Ok((&Self::ALL)[__sv::load_name(deserializer, Self::__NAMES)?])
            }
        }
    }
}

/// Names the codec of each value that the item stores, and collects what those names need.
pub struct Codecs<'a> {
    cx: &'a Context<'a>,
    /// By the text of the type.
    known: HashMap<String, Tokens>,
    declarations: Tokens,
    /// What the impls of a generic item ask of the types that it stores.
    bounds: Vec<Tokens>,
}

impl<'a> Codecs<'a> {
    fn new(cx: &'a Context<'a>) -> Self {
        Self {
            cx,
            known: HashMap::new(),
            declarations: Tokens::new(),
            bounds: Vec::new(),
        }
    }

    /// The codec of `ty`. If that cannot be saved, the one error points at `written`.
    fn of_type(&mut self, ty: &Tokens, written: Span) -> Tokens {
        if let Some(codec) = self.known.get(&ty.to_string()) {
            return codec.clone();
        }
        let marker = if is_generic(self.cx.item, ty) {
            self.bounds.push(code!(#ty: __sv::Saved));
            code!(__sv::Generic<#ty>)
        } else {
            let marker = ident(&format!("__Stored{}", self.known.len()));
            let ty = located_at(ty, written);
            (self.declarations)
                .push(code!(enum #marker {} impl __sv::Declared for #marker { type Value = #ty; }));
            marker.tokens()
        };
        let codec = code!(__sv::Serde<#marker>);
        self.known.insert(ty.to_string(), codec.clone());
        codec
    }

    /// Adds items that the layout's code names.
    pub fn declare(&mut self, items: Tokens) {
        self.declarations.push(items);
    }

    pub fn of_written(&mut self, ty: &Type) -> Tokens {
        self.of_type(&ty.tokens(), ty.span())
    }

    /// The codec of a typed state's value.
    pub fn of_state(&mut self, node: NodeId) -> Tokens {
        let ty = self.cx.types.of_node(node);
        self.of_type(&ty.name, ty.written.span())
    }

    /// The codec of the exit that a machine may hold for a typed state.
    pub fn of_held_exit(&mut self, node: NodeId) -> Tokens {
        let ty = self.cx.types.of_node(node);
        let name = &ty.name;
        let held = code!(<#name as __rt::State>::Held);
        if ty.is_generic {
            self.bounds.push(code!(#held: __sv::machine::Holding));
        }
        self.of_type(
            &code!(<#held as __sv::machine::Holding>::Exit),
            ty.written.span(),
        )
    }

    /// The codec of an inline state's parameters: their struct, with codecs in place of their
    /// types.
    pub fn of_fields(&mut self, node: NodeId) -> Tokens {
        let path = fields::struct_path(self.cx, node);
        let params = &self.cx.node(node).params;
        let codecs: Vec<_> = params
            .iter()
            .map(|param| self.of_written(&param.ty))
            .collect();
        let codec = code!(__sv::ByName<#path<#(#codecs),*>>);
        if self.known.insert(path.to_string(), codec.clone()).is_some() {
            return codec;
        }
        let generics: Vec<_> = (0..params.len())
            .map(|at| ident(&format!("__K{at}")))
            .collect();
        let fields: Vec<_> = (params.iter().zip(&generics))
            .map(|(param, codec)| (&param.name, codec.tokens()))
            .collect();
        let values = params.iter().map(|param| {
            let name = declared(&param.name);
            let loaded = loaded(&param.name);
            let text = plain(&param.name);
            code!(#name: __sv::required::<_, __M::Error>(#loaded.value, #text)?)
        });
        let methods = record_methods(&fields, &code!(#path { #(#values),* }));
        self.declarations.push(code! {
            impl<#(#generics: __sv::Codec),*> __sv::Record for #path<#(#generics),*> {
                type Value = #path<#(#generics::Value),*>;
                #methods
            }
        });
        codec
    }

    /// The methods of the record of the vars. One that the save lacks takes its initial value,
    /// if it has one.
    fn vars_methods(&mut self) -> Tokens {
        let cx = self.cx;
        let fields: Vec<_> = (cx.item.vars.iter())
            .map(|var| (&var.name, self.of_written(&var.ty)))
            .collect();
        let or_initial = |var: &Var, initial: Tokens| {
            let (loaded, ty) = (loaded(&var.name), &var.ty);
            if var.is_required {
                let text = plain(&var.name);
                return code!(__sv::required::<_, __M::Error>(#loaded.value, #text)?);
            }
            // With the same `let` as in `new`, a mistake in it gives the same error, which is shown
            // once.
            code! {
                match #loaded.value {
                    __rt::Some(value) => value,
                    __rt::None => { let value: #ty = #initial; value }
                }
            }
        };
        record_methods(&fields, &vars::construct(cx, or_initial))
    }

    fn where_clause(&self) -> Tokens {
        let own = self.cx.item.header.generics.where_clause.iter();
        let own = own.flat_map(|bounds| &bounds.predicates);
        let stored = &self.bounds;
        code!(where #(#own,)* #(#stored,)*)
    }

    fn finish(mut self, module: &Ident, layout: &Tokens) -> Tokens {
        let (cx, vars_methods) = (self.cx, self.vars_methods());
        let item = cx.applied(&cx.item.header.name);
        let vars = cx.applied(&cx.vars_name);
        let (generics, ..) = cx.item.header.generics.split_for_impl();
        let (bounds, declarations) = (self.where_clause(), &self.declarations);
        let serde_impls = self.serde_impls(
            &code!(__sv::#module::save::<__Layout<Self>, __S>(self, serializer)),
            &code!(__sv::#module::load::<__Layout<Self>, __D>(deserializer)),
        );
        code! {
            #declarations

            impl #generics __sv::Record for #vars #bounds {
                type Value = Self;
                #vars_methods
            }

            // The item cannot implement the trait itself, whose types would be too private for it.
            struct __Layout<__I>(__rt::PhantomData<__I>);

            impl #generics __sv::#module::Layout for __Layout<#item> #bounds {
                type Item = #item;
                type Vars = __sv::ByName<#vars>;
                #layout
            }

            #serde_impls
        }
    }

    fn serde_impls(&self, save: &Tokens, load: &Tokens) -> Tokens {
        let header = &self.cx.item.header;
        let item = self.cx.applied(&header.name);
        let bounds = self.where_clause();
        let mut with_input = header.generics.clone();
        with_input.params.insert(0, syn::parse_quote!('__de));
        let generics = header.generics.split_for_impl().0;
        let with_input = with_input.split_for_impl().0;
        code! {
            #[automatically_derived]
            impl #generics __sv::Serialize for #item #bounds {
                fn serialize<__S: __sv::Serializer>(
                    &self,
                    serializer: __S,
                ) -> __rt::Result<__S::Ok, __S::Error> {
                    #save
                }
            }

            #[automatically_derived]
            impl #with_input __sv::Deserialize<'__de> for #item #bounds {
                fn deserialize<__D: __sv::Deserializer<'__de>>(
                    deserializer: __D,
                ) -> __rt::Result<Self, __D::Error> {
                    #load
                }
            }
        }
    }
}

/// The local that holds a field as it was read.
fn loaded(field: &Ident) -> Ident {
    ident(&format!("loaded_{}", plain(field)))
}

/// The methods of `Record`, for fields with these codecs. `build` makes the value of what was read.
fn record_methods(fields: &[(&Ident, Tokens)], build: &Tokens) -> Tokens {
    let names = fields.iter().map(|(name, _)| declared(name));
    let codecs: Vec<_> = fields.iter().map(|(_, codec)| codec).collect();
    let texts: Vec<_> = fields.iter().map(|(name, _)| plain(name)).collect();
    let locals: Vec<_> = fields.iter().map(|(name, _)| loaded(name)).collect();
    let indices = (0..fields.len()).map(number);
    code! {
        const NAMES: &'static [&'static str] = &[#(#texts),*];

        fn write<__S: __sv::Sink>(
            value: &Self::Value,
            sink: &mut __S,
        ) -> __rt::Result<(), __S::Error> {
            #(__sv::write_field::<#codecs, __S>(#texts, &value.#names, sink)?;)*
            __rt::Ok(())
        }

        fn read<'__de, __M: __sv::MapAccess<'__de>>(
            fields: &mut __sv::Fields<__M>,
        ) -> __rt::Result<Self::Value, __M::Error> {
            #(let mut #locals = __sv::Field::ABSENT;)*
            while let __rt::Some(index) = fields.next_index()? {
                match index { #(#indices => fields.read::<#codecs>(&mut #locals)?,)* _ => {} }
            }
            __rt::Ok({ #build })
        }
    }
}
