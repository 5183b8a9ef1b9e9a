use statescript::prelude::*;

graph! {
    machine Talk(lines: &mut Vec<String>) {
        choice first: Option<&String> = lines.first();
        state saying(line: String);
        start -> first;
        first.Some(line) -> saying(line.clone()) do { lines.clear(); };
        first.None -> halt;
    }
}

fn main() {}
