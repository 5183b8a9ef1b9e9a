use statescript::prelude::*;

graph! {
    #[graph(replicated, timed)]
    machine Level1(mana: &mut u32) { state inner = Level2::new(); start -> inner; }
    #[graph(replicated, timed)]
    machine Level2(mana: &mut u32) { state inner = Level3::new(); start -> inner; }
    #[graph(replicated, timed)]
    machine Level3(mana: &mut u32) { state inner = Level4::new(); start -> inner; }
    #[graph(replicated, timed)]
    machine Level4(mana: &mut u32) { state inner = Level5::new(); start -> inner; }
    #[graph(replicated, timed)]
    machine Level5(mana: &mut u32) { state inner = Level6::new(); start -> inner; }
    #[graph(replicated, timed)]
    machine Level6(mana: &mut u32) { state inner; start -> inner; }
}

fn main() {
    println!("{:?}", Level1::new().replica());
}
