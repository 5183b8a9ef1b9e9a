//! Recorded and random items must give the logs that Forge and the model give. See `README.md`.

mod support;

#[rustfmt::skip]
mod cases {
    mod abilities;
    mod built_ins;
    mod mixed;
    mod recorded_graphs;
    mod sleepers;
    mod statecharts;
    mod time_driven;
    mod timed_statecharts;
    mod twins;
}
