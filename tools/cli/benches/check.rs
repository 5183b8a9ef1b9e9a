//! `cargo statescript check` against `cargo check`, after an edit to a package of 100 items.
//!
//! Run it with `cargo bench -p cargo-statescript`. It needs a POSIX shell, which tells the CPU time.

use std::fs;
use std::path::Path;
use std::process::Command;

const MODULES: usize = 50;
const ROUNDS: usize = 3;

/// A graph and a machine of 8 nodes each.
const MODULE: &str = "use crate::{Order, World};
use statescript::{Tick, Timer, prelude::*};

graph! {
    pub graph Spell(world: &mut World) {
        input Order;

        state wind_up = Timer::millis(300);
        state burning = Timer::secs(3);
        state pulse = Tick::millis(250);
        state recovery = Timer::millis(500);
        listen cancel = Order::Stop;
        condition has_mana = world.mana > NUMBER;
        action burn { world.health -= 1; }
        action pay { world.mana -= 1; }

        start -> wind_up;
        wind_up.Done -> has_mana;
        has_mana.true -> pay, burning;
        burning.subgraph -> pulse, cancel;
        pulse.Fired -> burn;
        cancel.Heard -> burning.abort;
        burning.Done -> recovery;
    }

    pub machine Enemy(world: &mut World) {
        input Order;

        state idle;
        state patrol;
        state chase;
        state aim = Timer::millis(400);
        state cast = Spell::new();
        state flee;
        state rest { update { world.health += 1; } }
        state dead;

        start -> idle;
        _ -> dead if world.health == 0;
        idle -> patrol after 2s;
        idle | patrol -> chase on Order::Go;
        chase -> flee if world.health < NUMBER;
        chase -> aim after 1s;
        aim.Done -> cast;
        cast.Done -> chase;
        flee -> rest after 3s;
        rest -> idle on Order::Stop;
    }
}
";

fn write_package(folder: &Path) {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../statescript");
    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n[dependencies]\nstatescript.path = '{}'",
        library.display()
    );
    let mut root =
        "pub struct World { health: u32, mana: u32 }\npub enum Order { Go, Stop }\n".to_owned();
    root.extend((0..MODULES).map(|number| format!("pub mod m{number};\n")));
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/lib.rs"), root).unwrap();
    (0..MODULES).for_each(|number| write_module(folder, number, number + 1));
}

fn write_module(folder: &Path, module: usize, number: usize) {
    let source = MODULE.replace("NUMBER", &number.to_string());
    fs::write(folder.join(format!("src/m{module}.rs")), source).unwrap();
}

/// The CPU time of `program check` and all that it starts, in seconds, over `runs` runs.
fn cpu_seconds(folder: &Path, program: &str, runs: u32) -> f64 {
    let script = "\"$0\" check && ".repeat(runs as usize) + "times";
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &script, program])
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let times = String::from_utf8(output.stdout).unwrap();
    let of_children = times
        .lines()
        .last()
        .unwrap()
        .split_whitespace()
        .map(|time| {
            let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
            60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
        });
    of_children.sum::<f64>() / f64::from(runs)
}

fn main() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("hundred-items");
    write_package(folder);
    // This builds the dependencies, and fills the incremental cache.
    cpu_seconds(folder, env!("CARGO"), 1);
    let (mut cargo, mut tool) = (f64::MAX, f64::MAX);
    for round in 0..ROUNDS {
        write_module(folder, 0, 100 + round);
        tool = tool.min(cpu_seconds(
            folder,
            env!("CARGO_BIN_EXE_cargo-statescript"),
            10,
        ));
        cargo = cargo.min(cpu_seconds(folder, env!("CARGO"), 1));
    }
    println!("cargo check              {cargo:.3} s");
    println!(
        "cargo statescript check  {tool:.3} s, or {:.3} of that",
        tool / cargo
    );
}
