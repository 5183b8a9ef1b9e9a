//! Recorded and random items must give the logs that Forge and the model give. See `README.md`.

mod support;

#[rustfmt::skip]
mod cases {
    mod built_ins;
    mod forge;
    mod mixed;
    mod time_driven;
}
