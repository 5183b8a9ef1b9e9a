//! The checks that need the whole item but no types. Those that need types are emitted by the macros.

mod blocks;
mod choices;
mod declarations;
mod derives;
mod digraph;
mod hidden;
mod initialisers;
mod inputs;
mod options;
mod payloads;
mod reach;
mod settling;
mod siblings;
mod starts;
mod storage;
mod tags;
mod targets;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_blocks;
mod wires;

pub use derives::can_derive;
pub use siblings::{Sibling, among_siblings};

use crate::diagnostic::Diagnostics;
use crate::ir::{Body, Item};
use crate::resolve::Gaps;

pub fn item(item: &mut Item, gaps: &Gaps, errors: &mut Diagnostics) {
    storage::check(item, errors);
    options::check(item, errors);
    derives::check(item, errors);
    declarations::check(item, gaps, errors);
    initialisers::check(item, gaps, errors);
    inputs::check(item, gaps, errors);
    tags::check(item, errors);
    match &item.body {
        Body::Graph(graph) => {
            wires::check(item, graph, errors);
            payloads::check_wires(item, graph, errors);
        }
        Body::Machine(machine) => {
            blocks::check(item, machine, gaps, errors);
            starts::check(item, machine, gaps, errors);
            targets::check(item, machine, errors);
            hidden::check(item, machine, errors);
            choices::check(item, machine, gaps, errors);
            payloads::check_rules(machine, errors);
        }
    }
    reach::check(item, gaps, errors);
    // A rule that was left out may be the way out of a cycle.
    if let Body::Machine(machine) = &item.body
        && errors.is_empty()
    {
        settling::check(item, machine, errors);
    }
}
