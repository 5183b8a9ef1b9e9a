//! Items inside `macro_rules!` templates mean what the same tokens mean in plain Rust.

use core::time::Duration;
use statescript::prelude::*;

macro_rules! pool {
    ($base:expr, $list:ty) => {
        graph! {
            machine Pool(log: &mut Vec<u32>) {
                param cap: Option<u32> = Some($base * 10);
                var mana: Option<u32> = Some($base * 10 + self.cap.unwrap());
                var slots: [u8; $base * 2] = [0; $base * 2];
                var spare: ($list, u32) = (<$list>::new(), [$base * $base][0]);
                state idle(level: u32 = u32::max(0, 20 - $base)) {
                    enter { log.extend([idle.level, 2 * $base + self.spare.1]); }
                }
                start -> idle;
                idle -> idle(u32::min($base * 3, 99)) after (Duration::from_secs($base * 2)) if [$base * 2] == [6];
            }
        }
    };
}
pool!(1 + 2, Vec<u8>);

#[test]
fn a_fragment_is_one_operand_at_any_depth() {
    let (mut pool, mut log) = (Pool::new(), Vec::new());
    let vars = pool.vars();
    assert_eq!((vars.cap, vars.mana), (Some(30), Some(60)));
    assert_eq!((vars.slots.len(), vars.spare.0.len()), (6, 0));
    pool.start(&mut log);
    pool.update(&mut log, Duration::from_secs(5));
    assert_eq!(log, [17, 15]);
    pool.update(&mut log, Duration::from_secs(1));
    assert_eq!(log, [17, 15, 9, 15]);
}

macro_rules! band {
    ($low:literal, $high:literal, $sum:expr) => {
        graph! {
            machine Band(_: &mut ()) {
                input i32;
                var depth: i32 = i32::abs($low) - $low;
                state outside;
                start -> outside;
                outside -> halt on $low..=$high if i32::abs($sum * 2) == 6;
                outside on ..$low | $high.. if matches!(self.depth, $low..=10);
            }
        }
    };
}
band!(-5, -1, 1 + 2);

#[test]
fn a_negative_literal_ends_a_range_pattern() {
    let mut band = Band::new();
    band.start(&mut ());
    assert_eq!(band.send(&mut (), &-6), Step::Ran);
    assert!(band.send(&mut (), &-5).finished().is_some());
}

#[test]
fn the_description_shows_a_fragment_as_one_operand() {
    let description = Band::INFO.dot().to_string().replace(' ', "");
    assert!(
        description.contains("i32::abs((1+2)*2)==6"),
        "{description}"
    );
}

macro_rules! ability {
    ($name:ident, $effect:block, $bonus:expr, $setup:stmt, $($rest:tt)*) => {
        graph! {
            graph $name(_: &mut ()) {
                param power: u32 = 1;
                var casts: u32 = $bonus * 2;
                var dealt: u32 = 0;
                action count { $setup; self.casts += $bonus * 10; }
                action effect $effect
                start -> count, effect;
                $($rest)*
            }
        }
    };
}

ability!(
    Smite,
    { self.dealt += 5; },
    self.power + 2,
    let _unused = self.power + 1,
    effect -> do { self.dealt *= self.casts; };
);

#[test]
fn a_template_and_its_caller_share_self() {
    let mut smite = Smite::new();
    smite.start(&mut ());
    assert_eq!((smite.vars().casts, smite.vars().dealt), (36, 180));
}
