//! What graphs and machines share in their expansions.

pub mod api;
pub mod depth;
pub mod parts;
pub mod state_enum;
pub mod std_traits;
pub mod traits;
pub mod vars;
pub mod views;
