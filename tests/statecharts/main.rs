//! Machines with blocks, regions, history and held inputs, and the guards that came with them.

#[path = "../language/support.rs"]
mod support;

mod asking;
mod block_data;
mod completion;
mod exact_time;
mod forcing;
mod guards;
mod history;
mod regions;
mod shared_rules;
mod storage;
mod transitions;
