"""The semantics of statescript as an interpreter: slow, plain, and the judge of the order of effects."""
