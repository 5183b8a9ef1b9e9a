//! The style, and the properties that hold for any input.

use super::{Indent, format};
use crate::lexemes::lexemes;
use crate::tests::{corpus, index, lex};
use fastrand::Rng;

fn formatted(text: &str) -> String {
    let index = index(text);
    let invocations: Vec<_> = index.invocations.iter().collect();
    let result = format(&invocations[0].site.file, &invocations, &Indent::default());
    result.unwrap_or_else(|error| panic!("{error}:\n{text}"))
}

#[test]
fn the_style() {
    let (untidy, tidy) = (include_str!("untidy.txt"), include_str!("tidy.txt"));
    assert_eq!(formatted(untidy), tidy, "\n{}", formatted(untidy));
}

#[test]
fn a_graph_with_a_syntax_error_stays_and_the_next_is_formatted() {
    let broken = "graph! { machine A(_: &mut ()) { state a; start => a; } }\n";
    let text = formatted(&format!("{broken}{}", broken.replace("=>", "->")));
    assert!(
        text.starts_with(broken) && text.contains("\n        start -> a;\n"),
        "{text}"
    );
}

#[test]
fn a_file_keeps_its_traits_and_is_otherwise_formatted_as_a_clean_one() {
    let traits: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.trim_end().to_owned(),
        |text| text.replace("idle", "größe_待機"),
        |text| format!("#!/usr/bin/env it's\n{text}"),
    ];
    for change in traits {
        let (untidy, tidy) = (include_str!("untidy.txt"), include_str!("tidy.txt"));
        assert_eq!(formatted(&change(untidy)), change(tidy));
    }
    assert_eq!(
        formatted(
            "graph! {\n\tmachine A(_: &mut ()) { state a { enter {\n\t\tgo();\n\t} } start -> a; } }"
        ),
        "graph! {\n\tmachine A(_: &mut ()) {\n\t\tstate a {\n\t\t\tenter {\n\t\t\t\tgo();\n\t\t\t}\n\t\t}\n\t\tstart -> a;\n\t}\n}"
    );
}

#[test]
fn a_tidy_file_with_mixed_line_ends_stays() {
    let lines = include_str!("tidy.txt")
        .lines()
        .zip(["\n", "\r\n", "\r\n"].iter().cycle());
    let mixed: String = lines.flat_map(|(line, end)| [line, end]).collect();
    assert_eq!(formatted(&mixed), mixed);
}

/// The text with other white space and new comments in some of its gaps, and some tokens dropped.
fn mutated(text: &str, rng: &mut Rng) -> String {
    const GAPS: [&str; 12] = [
        " ",
        "   ",
        "\t",
        "\n",
        "\r\n  ",
        "\n\n\n\t",
        "  \n             ",
        " // é\n",
        "\n\n // a \r\n\n",
        " /* a */ ",
        "\n/* a\n /* b */\n */ ",
        " /**/\n",
    ];
    let (mut out, mut end) = (String::new(), text.find('!').unwrap() + 2);
    out += &text[..end];
    let (rarity, drops) = (rng.u32(2..30), rng.u32(..4) == 0);
    for lexeme in lexemes(&lex(text)).into_iter().skip(5) {
        let (gap, word) = (&text[end..lexeme.start], &text[lexeme.clone()]);
        let may_split = !gap.is_empty() || ";,(){}".contains(word);
        if may_split && rng.u32(..rarity) == 0 {
            // A line comment must keep its end.
            let is_in_comment = out
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.contains("//"));
            out += if is_in_comment { "\n" } else { "" };
            out += GAPS[rng.usize(..GAPS.len())];
        } else {
            out += gap;
        }
        if !drops || "()[]{}'".contains(word) || out.ends_with('\'') || rng.u32(..100) > 0 {
            out += word;
        }
        end = lexeme.end;
    }
    out
}

/// Judges without the formatter's own lexemes: the compiler's tokens, and all that is not space.
fn assert_sound(text: &str) {
    let once = formatted(text);
    assert_eq!(
        formatted(&once),
        once,
        "a second run changes:\n{once}\nfrom:\n{text}"
    );
    let tokens = |text: &str| lex(text).tokens.to_string().replace(' ', "");
    let ink = |text: &str| text.replace(char::is_whitespace, "");
    assert_eq!(tokens(&once), tokens(text));
    assert_eq!(ink(&once), ink(text));
    let errors = |text| {
        index(text).invocations[0]
            .items
            .iter()
            .all(|it| it.errors.is_empty())
    };
    assert_eq!(errors(&once), errors(text), "{text}");
}

#[test]
fn every_item_and_its_mutations_settle_at_once_with_their_tokens_and_comments() {
    for (seed, text) in (0..).zip(corpus()) {
        assert_sound(&text);
        let mut rng = Rng::with_seed(seed);
        for _ in 0..3 {
            assert_sound(&mutated(&text, &mut rng));
        }
    }
}
