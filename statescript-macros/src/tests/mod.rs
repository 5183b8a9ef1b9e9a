//! Tests that run through several stages.
