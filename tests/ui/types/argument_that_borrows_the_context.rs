use statescript::prelude::*;

graph! {
    graph Talk(lines: &mut Vec<String>) {
        action say(line: &String) { lines.push(line.clone()); }
        start -> say(&lines[0]);
    }
}

fn main() {}
