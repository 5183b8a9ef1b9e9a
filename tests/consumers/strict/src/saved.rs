//! Saved items, in a crate that does not depend on serde.

use statescript::{Tick, Timer, prelude::*};

graph! {
    /// A graph with each kind of state.
    #[graph(serde)]
    pub graph Burn(heat: &mut u32) {
        param power: u32 = 1;
        var pulses: u32 = self.power;
        state wind_up = Timer::secs(1.0);
        state burning = Timer::secs(2.0);
        state pulse = Tick::millis(250);
        state glow(level: u8);
        state smoke;
        watch hot = *heat > 9;

        start -> wind_up;
        wind_up[4] -> burning;
        burning.subgraph -> pulse, hot, smoke;
        hot.true -> glow(2), smoke;
        pulse.Fired -> do { self.pulses += 1; };
    }

    /// A machine with each kind of state.
    #[graph(serde, replicated, auto_restart)]
    pub machine Stove(heat: &mut u32) {
        state off;
        state cooling(rate: u8 = 1);
        #[keep]
        state lit = Burn::new();

        start -> off;
        off -> lit if *heat > 0;
        lit.Done -> cooling(3);
        cooling -> halt after 2s;
    }

    /// A graph with nothing to save.
    #[graph(serde)]
    pub graph Spark(heat: &mut u32) {
        start -> do { *heat += 1; };
    }

    /// A machine with nothing to save.
    #[graph(serde)]
    pub machine Dud(heat: &mut u32) {
        start -> halt;
    }
}
