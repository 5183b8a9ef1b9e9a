//! An engine that depends on statescript under another name, and passes it on to its users.

pub use renamed as script;

renamed::graph! {
    /// Waits for a second.
    #[graph(crate = renamed)]
    pub graph Wait(total: &mut u32) {
        #[cfg(not(any()))]
        state timer = renamed::Timer::secs(1);
        start -> timer;
    }
}

/// Declares a graph that adds `$amount` to its context.
#[macro_export]
macro_rules! adder {
    ($name:ident, $amount:expr) => {
        $crate::script::graph! {
            #[graph(crate = $crate::script)]
            graph $name(total: &mut u32) {
                #[cfg(not(any()))]
                state at_once = $crate::script::Timer::millis(0);
                start -> at_once;
                at_once.Done -> do { *total += $amount; };
            }
        }
    };
}
