//! Refuses a set of active states that would need one place for two values, now or later.
//!
//! States that the wiring never has active together share their storage. A patch or an edit can give
//! a save that breaks this. Where nothing is shared that does no harm, and the save loads.

use super::plan::{Input, Node, Note, Timing};
use crate::engine::Bits;
use serde::de::Error;

pub(super) fn check<E: Error>(
    nodes: &[Node],
    notes: &mut [Note],
    active: &impl Bits,
) -> Result<(), E> {
    let name = |node: u16| nodes[usize::from(node)].name;
    for (index, node) in nodes.iter().enumerate().rev() {
        if node.rank_in(active).is_some() {
            notes[index].busy_with = Some(index as u16);
        }
        // Only a node with one input is in the tree of another.
        let (Some(state), [input]) = (notes[index].busy_with, node.inputs) else {
            continue;
        };
        let Some(source) = input.source else { continue };
        let (parent, port) = (usize::from(source), input.port);
        let is_active = nodes[parent].rank_in(active).is_some();
        let rival = match standing(input, is_active, &notes[parent]) {
            Standing::Allowed => None,
            Standing::Early => Some(source),
            Standing::Closed => {
                return Err(E::custom(format_args!(
                    "`{}` cannot be active while `{}.{port}` is closed",
                    name(state),
                    name(source)
                )));
            }
            Standing::OneWayOut => {
                let taken = usize::from(*notes[parent].way_taken.get_or_insert(index as u16));
                (notes[taken].busy_with).filter(|_| nodes[taken].inputs[0].port != port)
            }
        };
        if let Some(rival) = rival {
            return Err(E::custom(format_args!(
                "`{}` and `{}` cannot be active together",
                name(rival),
                name(state)
            )));
        }
        notes[parent].busy_with = Some(state);
    }
    Ok(())
}

/// Whether the tree behind a wire may be busy.
enum Standing {
    Allowed,
    /// No: its source has yet to end.
    Early,
    /// No: its port is closed, and may open again.
    Closed,
    /// Only if no such tree behind another port of its source is.
    OneWayOut,
}

fn standing(input: &Input, is_source_active: bool, source: &Note) -> Standing {
    match (input.timing, is_source_active) {
        (Timing::Any, _) | (Timing::After, false) => Standing::Allowed,
        (Timing::After | Timing::Exit, true) => Standing::Early,
        (Timing::Owned { side, .. }, true) if side.is_none() || side == source.open_variant => {
            Standing::Allowed
        }
        // The second is an owner that a patch put above states which were running already.
        (Timing::Exit | Timing::Owned { repeats: false, .. }, false) => Standing::OneWayOut,
        (Timing::Owned { .. }, _) => Standing::Closed,
    }
}
