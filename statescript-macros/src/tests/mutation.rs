//! Half-typed input: whatever is done to a valid item, the macro neither panics nor hangs, and
//! its output parses.

use super::parsing::assert_output_parses;
use super::samples::SAMPLES;
use super::{problems, tokens};
use crate::pipeline;
use fastrand::Rng;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

/// `STATESCRIPT_MUTATIONS=1000000 cargo test -p statescript-macros mutation` fuzzes for longer.
fn rounds() -> u64 {
    let rounds = std::env::var("STATESCRIPT_MUTATIONS");
    rounds.map_or(400, |rounds| rounds.parse().expect("a number of rounds"))
}

/// Changes one place in `stream`, at any depth.
fn mutate(stream: TokenStream, rng: &mut Rng, spares: &[TokenTree]) -> TokenStream {
    let mut trees: Vec<_> = stream.into_iter().collect();
    if trees.is_empty() {
        return rng.choice(spares).cloned().into_iter().collect();
    }
    let last = trees.len() - 1;
    // An item's statements are its last token, and most of its surface.
    let at = if trees.len() < 40 && rng.u8(..3) > 0 {
        last
    } else {
        rng.usize(..=last)
    };
    let other = rng.usize(..=last);
    let spare = spares[rng.usize(..spares.len())].clone();
    match (&trees[at], rng.u8(..8)) {
        (TokenTree::Group(group), _) if rng.u8(..8) > 0 => {
            trees[at] = Group::new(group.delimiter(), mutate(group.stream(), rng, spares)).into();
        }
        (_, 0 | 1) => drop(trees.remove(at)),
        (_, 2) => trees.swap(at, last.min(at + 1)),
        (_, 3) => trees.swap(at, other),
        (_, 4) => trees.truncate(at),
        (_, 5) => trees.insert(at, spare),
        (_, 6) => trees[at] = spare,
        _ => trees[at] = trees[other].clone(),
    }
    trees.into_iter().collect()
}

fn spare_tokens() -> Vec<TokenTree> {
    let source = "start halt _ __ _1 self Self r#fn on after if do with except state choice jump as fn
        in while for let defer pull until join resume enter
        ; , . | < > = : # & ! ? @ - 'a 0 4 99999999999999999999s 1e3 \"..\" () [] {} [9] (_) [cfg(a)] [parallel]";
    tokens(source).into_iter().collect()
}

#[test]
fn the_samples_are_valid() {
    for sample in SAMPLES {
        assert_eq!(problems(tokens(sample)), [""; 0]);
        assert!(assert_output_parses(&tokens(sample)));
    }
}

#[test]
fn every_mutation_expands_to_rust() {
    let spares = spare_tokens();
    let samples = SAMPLES.map(tokens);
    let mut parsed = 0;
    for seed in 0..rounds() {
        let mut rng = Rng::with_seed(seed);
        let mut input = samples[rng.usize(..samples.len())].clone();
        for _ in 0..rng.usize(1..=3) {
            input = mutate(input, &mut rng, &spares);
        }
        let expand = std::panic::AssertUnwindSafe(|| assert_output_parses(&input));
        let had_to_parse = std::panic::catch_unwind(expand);
        parsed += u64::from(had_to_parse.unwrap_or_else(|_| panic!("seed {seed}: {input}")));
    }
    assert!(parsed * 2 > rounds(), "only {parsed} outputs were parsed");
}

#[test]
fn no_mutation_of_a_derive_panics() {
    let spares = spare_tokens();
    let keys = quote!(exits = Exit<T, u8>, events = Noise, input = [u8], timed, bans(A, b::C), crate = a::b);
    for seed in 0..rounds() / 10 {
        let keys = mutate(keys.clone(), &mut Rng::with_seed(seed), &spares);
        let input = quote!(
            #[state(#keys)]
            enum Stance<T> {
                Calm(T),
                Fierce,
            }
        );
        for derive in [
            crate::derive::state,
            crate::derive::exit_events,
            crate::derive::ports,
        ] {
            let expand = std::panic::AssertUnwindSafe(|| derive(input.clone()));
            assert!(
                std::panic::catch_unwind(expand).is_ok(),
                "seed {seed}: {input}"
            );
        }
    }
}

#[test]
fn the_same_input_gives_the_same_tokens() {
    let broken = SAMPLES.map(|sample| sample.replace("state ", "state x"));
    for sample in broken.iter().map(String::as_str).chain(SAMPLES) {
        let first = pipeline::graph(tokens(sample)).to_string();
        for _ in 0..4 {
            assert_eq!(pipeline::graph(tokens(sample)).to_string(), first);
        }
    }
}

/// An incremental build counts each `compile_error!`, even where it shows equal ones once.
#[test]
fn no_error_is_repeated() {
    let broken = [
        "machine M(w: u32) { state a; start -> a; }",
        "machine M(w: &mut W) { var v = 1; state a = make(); start -> a; }",
        "graph G(w: &mut W) { state a = G::new(); start -> a; }",
    ];
    for source in broken {
        let expansion = pipeline::graph(tokens(source)).to_string();
        let reports = expansion.matches("compile_error").count();
        assert_eq!(reports, problems(tokens(source)).len(), "{source}");
    }
}
