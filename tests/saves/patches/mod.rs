//! A save of one version of an item loads into the next.

mod graphs;
mod machines;
mod values;
