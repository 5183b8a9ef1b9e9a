//! What whole programs need: failure, futures, the driver and items behind one trait.

mod exits;
