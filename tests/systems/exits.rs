//! `Result` and `Option` as exit types.

use core::num::ParseIntError;
use core::time::Duration;
use statescript::prelude::*;

#[derive(Clone, Debug, PartialEq, State)]
#[state(exits = Result<u8, ParseIntError>)]
struct Parse(&'static str);

impl<C> Behavior<C> for Parse {
    fn on_check(&mut self, _: &mut C, _: &ThisNode<Self>) -> Option<Result<u8, ParseIntError>> {
        Some(self.0.parse())
    }
}

graph! {
    #[derive(Clone, Debug, PartialEq)]
    graph Lookup(names: &mut Vec<&'static str>) -> Option<&'static str> {
        param key: &'static str = "";
        state parse = Parse(self.key);
        state find(at: usize) -> Option<&'static str> { check { Some(names.get(find.at).copied()) } }

        start -> parse;
        parse.Ok(at) -> find(at.into());
        parse.Err(_) -> halt(Some("not a number"));
        find.Some(name) -> halt(Some(name));
        find.None -> ;
        complete None;
    }

    #[derive(Clone, Debug, PartialEq)]
    machine Greet(names: &mut Vec<&'static str>) -> Result<String, &'static str> {
        param key: &'static str = "";
        state lookup: Lookup = Lookup::new().with_key(self.key);

        start -> lookup;
        lookup.Some(name) -> halt(Ok(format!("hello {name}"))) if name.starts_with('A');
        lookup.Some(other) -> halt(Err(other));
        lookup.None -> halt(Err("nobody"));
    }

    machine Fallback<T, E>(source: &mut Option<Result<T, E>>) -> Option<T> {
        state waiting -> Result<T, E> { check { source.take() } }

        start -> waiting;
        waiting.Ok(value) -> halt(Some(value));
        waiting._ -> halt(None);
    }
}

#[test]
fn a_graph_leaves_by_each_port() {
    let look_up = |key| Lookup::new().with_key(key).start(&mut vec!["Ada"]);
    assert_eq!(look_up("0"), Step::Finished(Some("Ada")));
    assert_eq!(look_up("1"), Step::Finished(None));
    assert_eq!(look_up("x"), Step::Finished(Some("not a number")));
}

#[test]
fn a_machine_takes_the_exit_of_a_nested_item() {
    let greet = |key| {
        let (mut greet, mut names) = (Greet::new().with_key(key), vec!["Ada", "Bo"]);
        greet.start(&mut names);
        greet.update(&mut names, Duration::ZERO).finished()
    };
    assert_eq!(greet("0"), Some(Ok("hello Ada".to_owned())));
    assert_eq!(greet("1"), Some(Err("Bo")));
    assert_eq!(greet("2"), Some(Err("nobody")));
}

#[test]
fn the_payloads_may_be_generic() {
    for (result, exit) in [(Ok(3), Some(3)), (Err("lost"), None)] {
        let mut machine = Fallback::new();
        machine.start(&mut None);
        let step = machine.update(&mut Some(result), Duration::ZERO);
        assert_eq!(step, Step::Finished(exit));
    }
}
