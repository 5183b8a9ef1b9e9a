//! The tests and examples of statescript are in `tests/` and `examples/`.
