//! What the parser makes of each form, and where it finds the end of a user's code.

use super::cursor::Cursor;
use crate::ir::{Body, Delay, NodeKind};
use crate::tests::{assert_code, in_graph, in_machine, machine, problems, tokens, valid};
use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;

/// A `macro_rules!` fragment.
fn fragment(source: &str) -> Group {
    Group::new(Delimiter::None, tokens(source))
}

const EXPRESSIONS: [&str; 24] = [
    "a < b",
    "a > b",
    "a << b",
    "a <= b || c",
    "a | b",
    "pair::<A, B>(1)",
    "Map::<K, Vec<V>>::new()",
    "<Pair<A, B> as Default>::default()",
    "a < <Pair<A, B>>::MAX",
    "call::<fn(A) -> B, C>()",
    "x as Pair<A, B>",
    "x as *const Pair<A, B>",
    "x as usize <= y",
    "x as u8 * y < z",
    "x as fn(A) -> Pair<A, B>",
    "|a, b| a < b",
    "move |a: Pair<A, B>, b| -> Pair<A, B> { a }",
    "|| a",
    "if a { b } else if let Some(c) = d { c } else { e }",
    "match f(x) { _ => 1 }",
    "&raw const x",
    "'outer: loop { break 'outer 1; }",
    "Point { x: 1, y: 2 }.with(after)? < on",
    "unsafe { f() }",
];

#[test]
fn an_expression_ends_at_a_comma_or_at_a_word_of_the_language() {
    for expression in EXPRESSIONS {
        for end in [", b > c", "; a", "do {}", "with {};", "state next;"] {
            let mut input = Cursor::over(tokens(&format!("{expression} {end}")));
            assert_code(input.expression("").unwrap(), expression);
        }
    }
}

#[test]
fn a_pattern_ends_before_the_next_clause() {
    for pattern in [
        "A | B",
        "| A",
        "1..",
        "&[a, ..]",
        "ref after",
        "after",
        "x @ 1..=9",
        "E::<A, B>::C { after }",
        "None::<u8>",
    ] {
        for end in ["after 1s", "if a", "do {}", ";"] {
            let mut input = Cursor::over(tokens(&format!("{pattern} {end}")));
            assert_code(input.pattern("").unwrap(), pattern);
        }
    }
}

#[test]
fn a_type_ends_before_its_value() {
    let types = [
        "Vec<Vec<u8>>",
        "&'static mut dyn Iterator<Item = u8>",
        "for<'a> unsafe extern \"C\" fn(&'a u8) -> u8",
        "[u8; 4]",
        "<T as Radio>::Error",
        "ty!(a)",
    ];
    for ty in types {
        let item = valid(in_graph(&format!("var v: {ty}= make(); start -> ;")));
        assert_code(&item.vars[0].ty, ty);
        assert_code(&item.vars[0].init, "make()");
    }
}

#[test]
fn a_states_type_is_cut_from_its_value() {
    let cases = [
        ("Timer::secs(1.0)", "Timer"),
        ("Chase { speed: 1 }", "Chase"),
        ("::game::ai::Stance::Calm", "::game::ai::Stance"),
        ("Dial::<R, 4>::new()", "Dial::<R, 4>"),
        ("<Dial<R> as Default>::default()", "Dial<R>"),
        ("IO::new()", "IO"),
        ("A", "A"),
    ];
    for (value, expected) in cases {
        let item = valid(in_graph(&format!("state s = {value}; start -> s;")));
        let NodeKind::Typed { ty, .. } = &item.nodes[0].kind else {
            panic!("{value}")
        };
        assert_code(ty, expected);
    }
    for value in [
        "WIND_UP",
        "timers::SHORT.clone()",
        "make()",
        "self.timer",
        "1",
    ] {
        let found = problems(in_graph(&format!("state s = {value}; start -> s;")));
        assert_eq!(found, ["cannot tell the type of `s` from this expression"]);
    }
}

#[test]
fn durations_are_exact_and_saturate() {
    let cases = [
        ("2s", 2_000_000_000),
        ("0.1s", 100_000_000),
        ("1_000.5ms", 1_000_500_000),
        ("50us", 50_000),
        ("0.0015us", 2),
        ("99999999999999999999999999999999999999999s", u64::MAX),
    ];
    for (text, expected) in cases {
        let rules = machine(&format!("state a; start -> a; a -> a after {text};")).rules;
        assert!(
            matches!(rules[1].after, Some(Delay::Literal { nanos, .. }) if nanos == expected),
            "{text}"
        );
    }
}

#[test]
fn a_keyword_of_the_language_can_name_a_node() {
    for word in [
        "state", "listen", "jump", "input", "update", "complete", "on", "after", "except", "with",
        "when",
    ] {
        let rules = format!(
            "input E; state {word}; state b = B; start -> {word}; {word} -> b on E::A; {word} on (1, 2) do {{}};
            {word} on (); {word} on [a]; {word} | b -> {word} after 1s; b.Done -> {word}; jump {word} -> {word};"
        );
        assert_eq!(machine(&rules).rules.len(), 7, "{word}");
        let wires = format!(
            "state {word}(a: u8 = 1) = T; start -> {word}; {word}[4] -> ; {word}.Done -> ;"
        );
        assert_eq!(problems(in_graph(&wires)), [""; 0]);
    }
}

#[test]
fn fragments_of_macro_rules_are_seen_through() {
    let [
        vis,
        meta,
        context,
        ty,
        value,
        delay,
        block,
        pattern,
        target,
        empty,
    ] = [
        "pub(crate)",
        "graph(timed)",
        "&mut World",
        "Vec<u8>",
        "Timer::secs(1)",
        "2s",
        "{ run(); }",
        "A | B",
        "b(1)",
        "",
    ]
    .map(fragment);
    let item = valid(quote! {
        #[#meta]
        #vis machine M(w: #context) {
            input #ty;
            #empty var v: #ty = #value;
            state a = #value with { enter #block };
            state b(n: u8);
            start -> a;
            a -> #target on #pattern after #delay do #block;
        }
    });
    assert!(item.header.options.timed.is_some());
    assert_code(&item.header.context_type, "World");
    assert!(
        matches!(&item.nodes[0].kind, NodeKind::Typed { ty, .. } if quote!(#ty).to_string() == "Timer")
    );
    let Body::Machine(machine) = item.body else {
        panic!()
    };
    assert!(matches!(
        machine.rules[1].after,
        Some(Delay::Literal {
            nanos: 2_000_000_000,
            ..
        })
    ));
}

#[test]
fn a_fragment_keeps_its_precedence() {
    let (sum, path) = (fragment("1 + 1"), fragment("Dial<R>"));
    let scan = |input: TokenStream| Cursor::over(input).expression("").unwrap();
    assert_code(scan(quote!(#sum * 2)), "(1 + 1) * 2");
    assert_code(scan(quote!(#path { a: 1 })), "Dial<R> { a: 1 }");
}

#[test]
fn each_broken_statement_is_one_error() {
    let found = problems(in_machine(
        "input E
        state a = Timer::secs(1)
        state b { entr {} }
        stat c;
        state d(n) {}
        start => a;
        a.Done -> b
        b -> c when ready;
        c -> d(1) after 2;
        d -> a if ready { run(); };",
    ));
    let missing = "missing `;` at the end of this statement";
    let expected = [
        missing,
        missing,
        "unknown hook `entr`",
        "unknown statement `stat`",
        "expected `:` and the parameter's type",
        "expected `->`, found `=>`",
        missing,
        "expected `if`, found `when`",
        "the duration `2` has no unit",
        "this block needs `do` before it",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_broken_item_does_not_hide_the_next() {
    let found = problems(tokens(
        "struct A {} graph B(w: &mut W) { start -> nowhere; }",
    ));
    assert_eq!(
        found,
        [
            "expected `graph` or `machine`, found `struct`",
            "unknown node `nowhere`"
        ]
    );
}
