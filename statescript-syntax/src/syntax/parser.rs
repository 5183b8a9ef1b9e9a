//! What the parser of one item carries along. Each part of the grammar adds its methods.

use crate::diagnostic::Diagnostics;
use crate::tree::Kind;

pub(super) struct Parser<'a> {
    pub errors: &'a mut Diagnostics,
    pub kind: Kind,
    /// The number of states whose braces are being read.
    pub depth: usize,
}
