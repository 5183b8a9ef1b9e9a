use statescript::prelude::*;

graph! {
    #[derive(Clone, Debug)]
    machine Talk(lines: &mut Vec<String>) {
        state saying(line: &str);
        start -> saying(&lines[0]);
    }
}

fn main() {}
