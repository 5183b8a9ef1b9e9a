use statescript::prelude::*;

graph! {
    machine Soldier(cover: &mut Vec<String>) {
        state chase { exit { cover.clear(); } }
        state hide(spot: String);
        start -> chase;
        chase -> hide(spot.clone()) if let Some(spot) = cover.first();
    }
}

fn main() {}
