#![doc = include_str!("../README.md")]

extern crate proc_macro;

pub mod check;
pub mod configure;
pub mod derive;
pub mod describe;
pub mod diagnostic;
pub mod extent;
mod fragments;
pub mod ir;
pub mod limits;
pub mod names;
pub mod pipeline;
pub mod resolve;
pub mod sorted_set;
pub mod syntax;
#[cfg(test)]
mod tests;
pub mod text;
pub mod tree;
