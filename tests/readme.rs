//! What the README quotes. Its Rust block is a doctest.

#[test]
fn the_compile_error_is_the_recorded_one() {
    let recorded = include_str!("ui/wires/cycle.stderr");
    assert!(include_str!("../README.md").contains(recorded));
}
