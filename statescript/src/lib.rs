//! Typed ability graphs and hierarchical state machines, checked at compile time.

#![no_std]
#![forbid(unsafe_code)]
