//! Choices with a value, and `if let` in the guard of a `listen`.

use crate::support::{Log, Noted};
use core::num::ParseIntError;
use statescript::prelude::*;

graph! {
    graph Parser(log: &mut Log) {
        input str;
        var tries: u32 = 0;
        var line: String = String::new();
        listen typed = text do { self.line = text.to_owned(); };
        choice doubled: Result<u8, ParseIntError> = {
            self.tries += 1;
            Ok(self.line.parse::<u8>()? * 2)
        };
        choice half(number: u8): Option<u8> = number.checked_sub(10);
        state shown = Noted("shown");
        start -> typed;
        typed.Heard -> doubled;
        doubled.Ok(number) -> half(number) do { log.note(number); };
        doubled.Err(error) -> do { log.note(error); };
        half.Some(_) -> shown;
        half._ -> do { log.note("small"); };
    }

    graph Lookup<T: Copy + Into<u64>>(table: &mut Vec<T>) {
        input usize;
        var sum: u64 = 0;
        state value;
        listen asked = index if let Some(&value) = table.get(*index) && value.into() > 1 do {
            table.clear();
            self.sum += value.into();
        };
        start -> asked, value;
    }
}

#[test]
fn a_question_mark_leaves_only_the_expression() {
    let (mut parser, mut log) = (Parser::new(), Log::default());
    parser.start(&mut log);
    for line in ["x", "2", "21"] {
        parser.send(&mut log, line);
    }
    assert_eq!(
        log.take(),
        "invalid digit found in string 4 small 42 +shown"
    );
    assert_eq!(parser.vars().tries, 3);
    parser.stop(&mut log);
    assert_eq!(log.take(), "-shown:Disabled");
}

#[test]
fn the_bindings_of_a_guard_reach_the_block() {
    let (mut lookup, mut table) = (Lookup::new(), vec![1_u8, 7]);
    lookup.start(&mut table);
    assert_eq!(lookup.send(&mut table, &0), Step::Unhandled);
    assert_eq!(lookup.send(&mut table, &5), Step::Unhandled);
    assert_eq!(lookup.send(&mut table, &1), Step::Ran);
    assert_eq!((lookup.vars().sum, table.len()), (7, 0));
}
