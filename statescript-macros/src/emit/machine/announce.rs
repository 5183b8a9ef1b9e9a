//! What follows each whole transition: `on_change`, and another offer of the held inputs.

use super::plan::Plan;
use crate::code::Tokens;
use crate::emit::tokens::only_if;

impl Plan<'_> {
    pub fn drop_held(&self) -> Tokens {
        only_if(
            self.lowered.defers(),
            || code!(__rt::HeldInputs::clear(&mut store.held);),
        )
    }

    /// An expression that makes a whole `transition`, does what follows each, and gives the step.
    pub fn announced(&self, transition: Tokens) -> Tokens {
        let settle = only_if(
            self.options().settle.is_some(),
            || code!(pass.has_moved = true;),
        );
        let reopen = only_if(
            self.lowered.defers(),
            || code!(__rt::HeldInputs::reopen(&mut store.held);),
        );
        if self.machine.on_change.is_none() {
            return if settle.is_empty() && reopen.is_empty() {
                transition
            } else {
                code!({ #settle #reopen #transition })
            };
        }
        let (states, vars) = (&self.cx.state_enum, self.cx.vars());
        let current = self.slot.ask(None, "__current", &code!(&));
        let (before, after) = if self.has_blocks {
            (
                code!(),
                code!(let (before, after) = pass.take_change(&#states::ALL);),
            )
        } else {
            (code!(let before = #current;), code!(let after = #current;))
        };
        code!({
            #settle #reopen #before
            let step = #transition;
            #after
            #vars.__on_change(ctx, before, after);
            step
        })
    }

    pub fn on_change(&self) -> Tokens {
        let Some(on_change) = &self.machine.on_change else {
            return Tokens::new();
        };
        let (this, context, state) = (&self.cx.this, &self.cx.context_type, &self.cx.state_enum);
        let embed = self.cx.embed().name(&on_change.from, code!(from));
        let block = embed.name(&on_change.to, code!(to)).block(&on_change.block);
        code! {
            #[inline]
            fn __on_change(
                &mut #this,
                ctx: &mut #context,
                from: __rt::Option<#state>,
                to: __rt::Option<#state>,
            ) {
                #block
            }
        }
    }
}
