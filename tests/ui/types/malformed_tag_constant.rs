use statescript::prelude::*;

const JUMP: Tag = Tag::new("action..jump");

fn main() {}
