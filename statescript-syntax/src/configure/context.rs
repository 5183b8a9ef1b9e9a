//! What is carried through one item. Each kind of statement adds its methods.

use super::body::Body;
use super::cfg::Cfg;
use crate::diagnostic::Diagnostics;
use crate::tree::Kind;

pub(super) struct Configurer<'a, 'c> {
    pub cfg: &'a mut Cfg<'c>,
    pub errors: &'a mut Diagnostics,
    pub kind: Kind,
    pub body: Body,
}
