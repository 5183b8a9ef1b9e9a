//! What a diagram language has to spell.

use crate::info::flowchart::{self, Label, Shape, Style};
use core::fmt::{self, Display, Write};

/// The ids of a line's tail and head.
pub(super) type Ends<'a> = [&'a dyn Display; 2];

/// Each function writes one line, without its indent or its end.
pub(super) struct Language {
    pub open: fn(&mut dyn Write, &str) -> fmt::Result,
    pub open_frame: fn(&mut dyn Write, &dyn Display, Label) -> fmt::Result,
    pub node: fn(&mut dyn Write, &dyn Display, Shape, Label) -> fmt::Result,
    pub edge: fn(&mut dyn Write, Ends, Style, Option<Label>) -> fmt::Result,
    /// The line from a state to what begins inside it.
    pub tether: fn(&mut dyn Write, Ends) -> fmt::Result,
    pub close_frame: &'static str,
    pub close: &'static str,
}

pub(super) const MERMAID: Language = Language {
    open: |out, _| out.write_str(flowchart::OPEN),
    open_frame: flowchart::open_frame,
    node: flowchart::node,
    edge: flowchart::edge,
    tether: flowchart::tether,
    close_frame: flowchart::CLOSE_FRAME,
    close: "",
};
