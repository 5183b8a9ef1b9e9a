use statescript::prelude::*;

graph! {
    graph Echo(lines: &mut Vec<String>) {
        input ();
        listen asked = () if let Some(last) = lines.last() do { lines.push(String::new()); drop(last.clone()); };
        start -> asked;
    }
}

fn main() {}
