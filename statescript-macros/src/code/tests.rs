use super::Tokens;
use crate::tests::tokens;
use proc_macro2::{Ident, Span};
use quote::quote;

/// Both macros are given the same template, and Rust must read the same in both.
macro_rules! assert_like_quote {
    ($($template:tt)*) => {
        assert_eq!(code!($($template)*).to_string(), quote!($($template)*).to_string())
    };
}

fn names(names: &[&str]) -> Vec<Ident> {
    let name = |name: &&str| Ident::new(name, Span::call_site());
    names.iter().map(name).collect()
}

#[test]
fn every_kind_of_token_is_written_as_quote_writes_it() {
    assert_like_quote! {
        #[doc = "# A heading, a (parenthesis and a #name."]
        #[inline]
        fn run<'a, T: ?Sized>(r: &'a mut [u8; 0], _: ::core::Option<&T>) -> ! {
            'rules: { if r.0 >= 10u8 && !(r << 1 != -2) || r <= 3 { break 'rules; } }
            match "a # text" { 0..=9 | .. => *r += 1, _ => r -= 2 }
        }
    }
}

#[test]
fn a_doc_comment_is_an_attribute() {
    let documented = code! {
        /// # Errors
        x
    };
    assert_eq!(documented.to_string(), "# [doc = \" # Errors\"] x");
}

#[test]
fn a_symbol_is_not_joined_to_the_hole_after_it() {
    let (borrow, path) = (tokens("&x"), tokens("::core"));
    assert_like_quote!(&#borrow, x:#path, Vec<#path>);
}

#[test]
fn holes_are_filled_in_order_at_any_depth() {
    let (text, count, nothing) = ("a \"b\"\n", 3_usize, None::<Ident>);
    assert_like_quote!(f(#text, [{ #count #nothing }], #text) #[doc = #text]);
}

#[test]
fn a_repetition_zips_its_lists_and_repeats_the_rest() {
    let (two, three, none) = (names(&["a", "b"]), names(&["x", "y", "z"]), names(&[]));
    let same = true;
    assert_like_quote!(#(#two: (#three, #same)),* #(#none)|* #(#three)&&* #(#two;)* #same);
}

#[test]
fn a_repetition_takes_an_iterator() {
    let squares = (1..4_usize).map(|number| number * number);
    assert_eq!(code!(#(#squares)+*).to_string(), "1usize + 4usize + 9usize");
}

#[test]
fn code_without_a_token_is_empty() {
    let (nothing, list) = (Tokens::new(), [Tokens::new(), code!()]);
    assert!(code!(#nothing #(#list)*).is_empty());
    assert!(!code!(#(#list),*).is_empty());
    assert!(!code!({ #nothing }).is_empty());
}

#[test]
fn a_clone_does_not_grow_with_its_original() {
    let mut original = code!(a);
    let clone = original.clone();
    original.push(code!(b));
    assert_eq!([clone.to_string(), original.to_string()], ["a", "a b"]);
}
