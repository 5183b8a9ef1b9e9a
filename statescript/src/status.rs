//! Where a graph or machine is in its life.

/// Where a graph or machine is in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Status {
    /// It is new or was reset, and waits for `start`.
    #[default]
    Ready,
    /// It takes updates and input.
    Running,
    /// Its states stay active, but time stands still and input is ignored.
    Paused,
    /// It finished or was stopped, and needs `reset` before it can start again.
    Halted,
}
