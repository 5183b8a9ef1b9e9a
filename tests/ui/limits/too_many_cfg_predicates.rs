use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        #[cfg(c0)] #[cfg(c1)] #[cfg(c2)] #[cfg(c3)] #[cfg(c4)] #[cfg(c5)] #[cfg(c6)] #[cfg(c7)]
        #[cfg(c8)] #[cfg(c9)] #[cfg(c10)] #[cfg(c11)] #[cfg(c12)] #[cfg(c13)] #[cfg(c14)] #[cfg(c15)]
        #[cfg(c16)] #[cfg(c17)] #[cfg(c18)] #[cfg(c19)] #[cfg(c20)] #[cfg(c21)] #[cfg(c22)] #[cfg(c23)]
        #[cfg(c24)] #[cfg(c25)] #[cfg(c26)] #[cfg(c27)] #[cfg(c28)] #[cfg(c29)] #[cfg(c30)] #[cfg(c31)]
        #[cfg(c32)] #[cfg(c33)] #[cfg(c34)] #[cfg(c35)] #[cfg(c36)] #[cfg(c37)] #[cfg(c38)] #[cfg(c39)]
        #[cfg(c40)] #[cfg(c41)] #[cfg(c42)] #[cfg(c43)] #[cfg(c44)] #[cfg(c45)] #[cfg(c46)] #[cfg(c47)]
        #[cfg(c48)] #[cfg(c49)] #[cfg(c50)] #[cfg(c51)] #[cfg(c52)] #[cfg(c53)] #[cfg(c54)] #[cfg(c55)]
        #[cfg(c56)] #[cfg(c57)] #[cfg(c58)] #[cfg(c59)] #[cfg(c60)] #[cfg(c61)] #[cfg(c62)] #[cfg(c63)]
        #[cfg(c64)]
        var hits: u32 = 0;
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
