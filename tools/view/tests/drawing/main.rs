//! The drawing, read back from its SVG and its JSON.

mod details;
mod items;
mod layout;
mod picture;
mod text;
