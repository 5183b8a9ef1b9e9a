//! What is deprecated warns where it is used, and not where it is declared.

use statescript::{Timer, prelude::*};

graph! {
    /// A machine.
    #[deprecated = "use the new one"]
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[graph(serde)]
    pub machine OldDoor(_: &mut ()) {
        param width: u32 = 1;
        state shut(locked: bool = false);
        start -> shut;
        jump Slam -> shut;
    }

    /// A graph.
    #[cfg_attr(all(), deprecated)]
    pub graph OldFuse(_: &mut ()) {
        state lit = Timer::secs(1);
        start -> lit;
    }
}

/// A state.
#[derive(State)]
#[deprecated = "use the new one"]
pub struct OldChase;

/// Exits.
#[derive(ExitEvents)]
#[deprecated]
pub enum OldExit {
    /// An exit.
    Caught,
}

/// Ports.
#[derive(Ports)]
pub enum Alert {
    /// A port.
    #[deprecated]
    Old,
}

/// Each use does warn.
#[expect(deprecated)]
pub type Door = OldDoor;
