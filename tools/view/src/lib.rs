//! The drawing of a graph or machine, and the web page that shows it.
//!
//! An [`Item`] becomes cards (`deck`), which get places (`layout`) and arrows (`arrows`). A
//! [`Scene`] writes those as SVG, and the page adds only marks, panning and zooming.
//!
//! This crate serves `statescript`'s inspector and tools, and is not covered by semver.

#![forbid(unsafe_code)]

mod arrows;
mod card;
mod deck;
mod details;
mod geometry;
mod ids;
mod item;
mod layout;
mod markup;
mod page;
mod rows;
mod scene;
mod text;

pub use ids::statement_id;
pub use item::{Item, ItemKind, Node, NodeKind, Origin, Port, PortKind, Statement, Target};
pub use page::{EDITOR_PAGE, INSPECTOR_PAGE, PAGE_POLICY};
pub use scene::{Options, Scene, svg};
