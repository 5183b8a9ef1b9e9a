//! What may stand in a hole inside `#(..)*`. Method lookup picks the trait that fits the value.

use super::{Splice, Tokens};

pub enum Values {
    Same(Tokens),
    Each(Vec<Tokens>),
}

pub trait Iterated {
    fn repeated(self) -> Values;
}

impl<I: Iterator<Item: Splice>> Iterated for I {
    fn repeated(self) -> Values {
        let mut values = Vec::new();
        for value in self {
            values.push(value.tokens());
        }
        Values::Each(values)
    }
}

pub trait Listed {
    fn repeated(&self) -> Values;
}

impl<T: Splice> Listed for [T] {
    fn repeated(&self) -> Values {
        Iterated::repeated(self.iter())
    }
}

pub trait Constant {
    fn repeated(&self) -> Values;
}

impl<T: Splice> Constant for T {
    fn repeated(&self) -> Values {
        Values::Same(self.tokens())
    }
}
