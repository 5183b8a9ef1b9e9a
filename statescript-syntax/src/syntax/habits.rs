//! Our way to say what a newcomer writes out of habit from other statechart languages.

use super::cursor::Cursor;

/// The help for the unknown statement at the cursor, if its intent is plain.
pub(super) fn advice(input: &Cursor) -> Option<String> {
    let (word, next) = (input.word(0), input.word(1));
    let help = match &*word {
        _ if next == "defer" => return Some(format!("write `defer {word} on Pattern;`")),
        "enter" | "exit" | "check" => {
            return Some(format!(
                "a hook belongs to a state: `state idle {{ {word} {{ .. }} }}`"
            ));
        }
        "initial" => "name the first node with `start -> idle;`",
        "final" => "there are no final states: finish with `last -> halt`",
        "parallel" | "region" => {
            "the regions are the states of a parallel block: `#[parallel] state both { state legs { .. } state arms { .. } }`"
        }
        "history" => "history needs no declaration: lead to `block.resume` or `block.resume_deep`",
        "pool" => {
            "a pool is a state with room for several instances: `#[pool(8)] state shots = ..;`"
        }
        "async" => {
            "make the future a state: `state dial: BoxTask<Output> = Task::boxed(async move { .. });`"
        }
        "on" | "after" => {
            "a rule begins with its source, even inside that state: `idle -> chase on Pattern;`"
        }
        _ => return None,
    };
    Some(help.to_owned())
}

/// Whether `check -> Exit { .. }` is at the cursor, which no rule from a state called `check` can be.
pub(super) fn is_check_with_a_type(input: &Cursor) -> bool {
    input.is_word(0, "check") && input.is_arrow(1) && (input.is_block(4) || input.is_punct(4, "<"))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::{Outcome, analyse};
    use crate::tests::in_machine;

    #[test]
    fn each_habit_is_one_error_that_shows_our_way() {
        let cases = [
            ("state b { on E::Go -> a; }", "`idle -> chase on Pattern;`"),
            ("final state b;", "`last -> halt`"),
            ("parallel b { state c; state d; }", "`#[parallel] state"),
            ("state b { defer on E::Go; }", "`defer swing on Pattern;`"),
            (
                "state b { check -> Option<u8> { None } } b._ -> a;",
                "`state dial -> DialExit",
            ),
            ("history b;", "`block.resume`"),
            ("pool b = B;", "`#[pool(8)] state"),
            ("async state b;", "Task::boxed"),
            ("state b; a defer on E::Go;", "`defer a on Pattern;`"),
        ];
        for (statement, way) in cases {
            let source = format!("input E; state a; start -> a; a -> b on E::Go; {statement}");
            let [Outcome::Broken(errors, _)] = &analyse(in_machine(&source))[..] else {
                panic!("`{statement}` was accepted");
            };
            let messages = errors.messages();
            assert!(
                matches!(&messages[..], [only] if only.contains(way)),
                "{statement}: {messages:?}"
            );
        }
    }
}
