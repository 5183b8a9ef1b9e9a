use statescript::prelude::*;

graph! {
    #[graph(check_first)]
    machine Soldier(_: &mut ()) {
        var cover: Vec<String> = Vec::new();
        state chase { update { self.cover.pop(); } exit { self.cover.clear(); } }
        state hide(spot: String);
        start -> chase;
        chase -> hide(spot.clone()) after 1s if let Some(spot) = self.cover.first();
    }
}

fn main() {}
