//! What follows a rule's targets: `on`, `after`, `for`, `in`, `if`, `while` and `do`.

use super::boundary::begins_statement;
use super::cursor::Cursor;
use super::duration;
use super::parser::Parser;
use crate::diagnostic::{Result, error, error_over};
use crate::ir::Block;
use crate::tree::{Edge, Test};
use proc_macro2::Span;

pub(super) const CLAUSE_ORDER: &str =
    "write a rule in this order: `from -> to on Pattern after 1s in state if guard do { .. };`";

/// Each clause's word, in order, and what to do about a second one.
const CLAUSES: [(&str, &str); 7] = [
    ("on", "join the patterns with `|`"),
    ("after", "keep the longer one"),
    ("for", "keep the shorter one"),
    ("in", "join the states with `&`"),
    ("if", "join the guards with `&&`"),
    ("while", "join the guards with `&&`"),
    ("do", "join the blocks"),
];

impl Parser<'_> {
    /// Takes the clauses in any order, so that the wrong one is a single error.
    pub(super) fn clauses(&mut self, input: &mut Cursor, edge: &mut Edge) -> Result<()> {
        let mut latest: Option<usize> = None;
        loop {
            let keyword = input.span();
            let Some((word, is_repeated)) = self.clause(input, edge)? else {
                return Ok(());
            };
            let rank = CLAUSES
                .iter()
                .take_while(|(other, _)| *other != word)
                .count();
            if is_repeated {
                let problem = format!("a statement has only one `{word}`");
                self.errors.report(keyword, problem, CLAUSES[rank].1);
            } else if let Some(later) = latest.filter(|&later| later > rank)
                && (word, CLAUSES[later].0) != ("if", "while")
            {
                let help = match edge.defer {
                    Some(_) => {
                        "write it in this order: `defer from on Pattern after 1s for 200ms in state if guard;`"
                    }
                    None => CLAUSE_ORDER,
                };
                let problem = format!("`{word}` must come before `{}`", CLAUSES[later].0);
                self.errors.report(keyword, problem, help);
            }
            latest = Some(rank);
        }
    }

    /// Reads one clause, if there is one, and gives its word and whether it replaced another.
    fn clause(
        &mut self,
        input: &mut Cursor,
        edge: &mut Edge,
    ) -> Result<Option<(&'static str, bool)>> {
        let start = input.position();
        // A state may be named `on` or `after`, and begin the next statement.
        if input.is_arrow(1) && begins_statement(input) {
            return Ok(None);
        }
        Ok(Some(if input.eat_word("on").is_some() {
            let pattern = input.pattern("idle -> chase on Order::Attack;")?;
            (
                "on",
                edge.on
                    .replace(input.clause_since(start, pattern))
                    .is_some(),
            )
        } else if input.eat_word("after").is_some() {
            let delay = duration::delay(input, "after")?;
            (
                "after",
                edge.after
                    .replace(input.clause_since(start, delay))
                    .is_some(),
            )
        } else if input.eat_word("for").is_some() {
            let limit = duration::delay(input, "for")?;
            (
                "for",
                edge.limit
                    .replace(input.clause_since(start, limit))
                    .is_some(),
            )
        } else if input.eat_word("in").is_some() {
            let tests = self.tests(input)?;
            (
                "in",
                edge.tests
                    .replace(input.clause_since(start, tests))
                    .is_some(),
            )
        } else if self.eat_if(input) {
            let guard = input.expression("idle -> flee if hero.health < 20;")?;
            (
                "if",
                edge.guard
                    .replace(input.clause_since(start, guard))
                    .is_some(),
            )
        } else if input.eat_word("while").is_some() {
            let guard = input.expression("combat -> calm after 3s while !hero.sees_enemy();")?;
            (
                "while",
                edge.sustained
                    .replace(input.clause_since(start, guard))
                    .is_some(),
            )
        } else if let Some(block) = self.do_block(input)? {
            (
                "do",
                edge.block
                    .replace(input.clause_since(start, block))
                    .is_some(),
            )
        } else {
            return Ok(None);
        }))
    }

    fn tests(&mut self, input: &mut Cursor) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        loop {
            let is_negated = input.eat_punct("!");
            let state = self.endpoint(input, "aim -> fire in standing & !stunned;")?;
            tests.push(Test { is_negated, state });
            if input.is_punct(0, "|") {
                let help =
                    "write one rule for each of the states, or ask for the block around them";
                return Err(error(
                    input.span(),
                    "the states after `in` cannot be joined with `|`",
                    help,
                ));
            }
            if self.eat_ampersand(input).is_none() {
                return Ok(tests);
            }
        }
    }

    pub(super) fn eat_ampersand(&mut self, input: &mut Cursor) -> Option<Span> {
        let (start, span) = (input.position(), input.span());
        if input.eat_punct("&&") {
            let both = input.stream_since(start);
            self.errors.push(error_over(
                both,
                "expected `&`, found `&&`",
                "join states with one `&`",
            ));
            return Some(span);
        }
        input.eat_punct("&").then_some(span)
    }

    pub(super) fn eat_if(&mut self, input: &mut Cursor) -> bool {
        let word = input.word(0);
        if matches!(&*word, "when" | "where" | "guard")
            && !input.is_arrow(1)
            && !input.is_punct(1, ".")
        {
            self.errors.report(
                input.span(),
                format_args!("expected `if`, found `{word}`"),
                "a guard is written `if condition`",
            );
        } else if word != "if" {
            return false;
        }
        input.skip(1);
        true
    }

    pub(super) fn do_block(&mut self, input: &mut Cursor) -> Result<Option<Block>> {
        if input.is_block(0) {
            self.errors.report(
                input.span(),
                "this block needs `do` before it",
                "write `do { .. };`",
            );
        } else if input.eat_word("do").is_none() {
            return Ok(None);
        }
        input.code_block("do { hero.sigh(); }").map(Some)
    }
}
