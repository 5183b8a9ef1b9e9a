//! Asking `pull` for an input, in either kind of item.

use super::Context;
use crate::code::Tokens;
use crate::emit::tokens::ends;

impl Context<'_> {
    /// Statements that return `Some` step if `pull` gives an input, which goes to the call that
    /// `send` makes. It is `None` if the item does not pull.
    pub fn send_pulled(&self, send: &dyn Fn(Tokens) -> Tokens) -> Option<Tokens> {
        let pull = self.item.pull.as_ref()?;
        let (value, input) = (self.embed().lasting(pull), self.input_type());
        let (start, end) = ends(pull);
        let (argument, context) = (code_at!(end=> (&value)), code_at!(end=> ctx));
        let lent = code_at!(start=> __rt::pulled::<#input, _> #argument).stream();
        let send = send(code!(#lent)).shown_at(end);
        // This underlines the whole expression if its value still borrows the context.
        let reclaim = code_at!(start=> let ctx = &mut *#context;);
        Some(code! {
            let pulled: __rt::Option<_> = #value;
            if let __rt::Some(value) = pulled { #reclaim return __rt::Some(#send); }
        })
    }
}
