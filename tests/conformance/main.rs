//! Recorded and random items must give the logs that Forge and the model give. See `README.md`.

#[allow(dead_code, unused_imports)]
mod support;

#[rustfmt::skip]
mod cases {
    mod built_ins;
    mod mixed;
    mod recorded_graphs;
    mod time_driven;
}
