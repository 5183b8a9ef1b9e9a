use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        start -> s0; state s0 {
        start -> s1; state s1 {
        start -> s2; state s2 {
        start -> s3; state s3 {
        start -> s4; state s4 {
        start -> s5; state s5 {
        start -> s6; state s6 {
        start -> s7; state s7 {
        start -> s8; state s8 {
        start -> s9; state s9 {
        start -> s10; state s10 {
        start -> s11; state s11 {
        start -> s12; state s12 {
        start -> s13; state s13 {
        start -> s14; state s14 {
        start -> s15; state s15 {
        start -> s16; state s16 {
        start -> s17; state s17 {
        start -> s18; state s18 {
        start -> s19; state s19 {
        start -> s20; state s20 {
        start -> s21; state s21 {
        start -> s22; state s22 {
        start -> s23; state s23 {
        start -> s24; state s24 {
        start -> s25; state s25 {
        start -> s26; state s26 {
        start -> s27; state s27 {
        start -> s28; state s28 {
        start -> s29; state s29 {
        start -> s30; state s30 {
        start -> s31; state s31 {
        start -> s32; state s32 {
        start -> leaf; state leaf;
        }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
