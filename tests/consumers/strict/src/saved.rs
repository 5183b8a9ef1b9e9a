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

    /// A machine with blocks, history, a `while` rule and held inputs.
    #[graph(serde, replicated, settle)]
    pub machine Oven(heat: &mut u32) {
        param limit: u32;
        input u8;
        #[parallel]
        state baking(tray: u8 = 0) {
            state door { state shut; state open; start -> shut; shut -> open on 1; }
            state fan = Timer::secs(9);
        }
        state off;

        start -> baking;
        fan.Done -> off;
        baking -> off after 1s while *heat > self.limit;
        off -> baking.resume_deep(2) on 2;
        defer off on 1 for 1s;
    }

    /// A graph with a pool, a join and a wait.
    #[graph(serde)]
    pub graph Embers(heat: &mut u32) {
        state crackle = Tick::millis(10);
        #[pool(3)]
        state sparks = Timer::millis(25);
        until cold = *heat == 0;
        join out;

        start -> crackle, cold;
        crackle.Fired -> sparks;
        sparks.Done -> out;
        cold.Done -> out;
        out -> halt;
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
