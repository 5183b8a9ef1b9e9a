//! States whose type is a parameter of the item.

use statescript::prelude::*;

#[derive(State, Default)]
#[state(input = &str)]
struct Counter;

impl Behavior<usize> for Counter {
    fn on_input(&mut self, total: &mut usize, text: &&str, _: &mut ThisNode<Self>) -> bool {
        *total += text.len();
        true
    }
}

#[derive(State, Default)]
struct Deaf;

impl Behavior<usize> for Deaf {}

graph! {
    machine Holder<S: Behavior<usize> + Default>(total: &mut usize) {
        input &str;
        state held: S = S::default();
        start -> held;
        held._ -> halt;
    }

    graph Pair<A: Behavior<usize> + Default, B: Behavior<usize> + Default>(total: &mut usize) {
        input &str;
        state first: A = A::default();
        state second: B = B::default();
        start -> first, second;
    }
}

#[test]
fn a_machine_offers_its_input_only_to_a_type_that_takes_it() {
    let (mut hearing, mut deaf, mut total) = (Holder::<Counter>::new(), Holder::<Deaf>::new(), 0);
    hearing.start(&mut total);
    deaf.start(&mut total);
    assert_eq!(
        hearing.send(&mut total, &String::from("abc").as_str()),
        Step::Ran
    );
    assert_eq!(deaf.send(&mut total, &"abcd"), Step::Unhandled);
    assert_eq!(total, 3);
}

#[test]
fn a_graph_offers_its_input_to_a_nested_item_that_is_a_parameter() {
    let (mut pair, mut total) = (Pair::<Deaf, Holder<Counter>>::new(), 0);
    pair.start(&mut total);
    assert_eq!(pair.send(&mut total, &"ab"), Step::Ran);
    assert_eq!(total, 2);
}
