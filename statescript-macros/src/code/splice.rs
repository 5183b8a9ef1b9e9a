//! What may stand in a hole of a template.

use super::tokens::{Piece, Tokens};
use proc_macro2::{Group, Ident, Literal, TokenStream, TokenTree};
use quote::ToTokens;

pub trait Splice {
    fn tokens(&self) -> Tokens;
}

impl Splice for Tokens {
    fn tokens(&self) -> Tokens {
        self.clone()
    }
}

impl<T: Splice + ?Sized> Splice for &T {
    fn tokens(&self) -> Tokens {
        T::tokens(self)
    }
}

impl<T: Splice> Splice for Option<T> {
    fn tokens(&self) -> Tokens {
        match self {
            Some(value) => value.tokens(),
            None => Tokens::new(),
        }
    }
}

impl Splice for bool {
    fn tokens(&self) -> Tokens {
        if *self { code!(true) } else { code!(false) }
    }
}

fn single(token: TokenTree) -> Tokens {
    Tokens::of(vec![Piece::Token(token)])
}

macro_rules! as_one_token {
    ($($ty:ty: |$value:ident| $token:expr,)*) => {$(
        impl Splice for $ty {
            fn tokens(&self) -> Tokens {
                let $value = self;
                single($token.into())
            }
        }
    )*};
}

as_one_token! {
    Group: |group| group.clone(),
    Ident: |name| name.clone(),
    Literal: |literal| literal.clone(),
    TokenTree: |token| token.clone(),
    str: |text| Literal::string(text),
    String: |text| Literal::string(text),
    i8: |number| Literal::i8_suffixed(*number),
    u8: |number| Literal::u8_suffixed(*number),
    u16: |number| Literal::u16_suffixed(*number),
    u32: |number| Literal::u32_suffixed(*number),
    u64: |number| Literal::u64_suffixed(*number),
    usize: |number| Literal::usize_suffixed(*number),
}

fn from_stream(stream: TokenStream) -> Tokens {
    let mut pieces = Vec::new();
    for token in stream {
        pieces.push(Piece::Token(token));
    }
    Tokens::of(pieces)
}

impl Splice for TokenStream {
    fn tokens(&self) -> Tokens {
        from_stream(self.clone())
    }
}

macro_rules! as_printed {
    ($($ty:ty,)*) => {$(
        impl Splice for $ty {
            fn tokens(&self) -> Tokens {
                from_stream(self.to_token_stream())
            }
        }
    )*};
}

as_printed! {
    crate::diagnostic::Diagnostic,
    crate::diagnostic::Diagnostics,
    syn::Attribute,
    syn::Expr,
    syn::GenericParam,
    syn::Generics,
    syn::ImplGenerics<'_>,
    syn::Lifetime,
    syn::LitStr,
    syn::Path,
    syn::Type,
    syn::TypeGenerics<'_>,
    syn::TypeTraitObject,
    syn::Visibility,
    syn::WhereClause,
    syn::WherePredicate,
}
