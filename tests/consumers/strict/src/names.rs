//! Keywords, letters beyond ASCII, and names that generated code might have used itself.

use core::time::Duration;
use statescript::{Timer, prelude::*};

#[derive(ExitEvents)]
enum Ausgang {
    Geöffnet(u32),
}

graph! {
    machine Tür(r#in: &mut u32) {
        param r#type: u32 = 1;
        var größe: u32 = 0;
        state r#move(r#for: u32) { enter { *r#in += r#move.r#for * self.r#type; } }
        state öffnen -> Ausgang { check { Some(Ausgang::Geöffnet(3)) } }
        state 待機;
        start -> r#move(2);
        r#move -> öffnen after 1s;
        öffnen.Geöffnet(weite) -> 待機 do { self.größe = weite; };
        jump Zurück -> r#move(0);
    }

    machine Lookalikes(ctx: &mut u32) {
        param dt: u32 = 1;
        var status: u32 = 0;
        input u32;
        state state { enter { *ctx += self.dt; } }
        state input(value: u32, node: u32) { enter { *ctx += input.value + input.node; } }
        state new = Timer::secs(0);
        state default;
        state clone;
        state none;
        state reason { exit(dt) { self.status = u32::from(dt == Reason::Interrupted); } }
        start -> state;
        state -> input(*this, 1) on this;
        input -> new after 0s;
        new.Done -> default;
        default -> clone after 0s;
        clone -> none after 0s;
        none -> reason after 0s;
        reason -> halt after 0s;
    }

    graph Keywords(r#ref: &mut u32) {
        action r#loop(r#let: u32) { *r#ref += r#let; }
        condition r#if = *r#ref > 0;
        state r#while = Timer::secs(1);
        start -> r#loop(1);
        r#loop -> r#if;
        r#if.true -> r#while;
    }
}

#[test]
fn keywords_and_letters_are_shown_as_written() {
    let (mut door, mut total) = (Tür::new().with_type(5), 0);
    assert_eq!(
        TürState::ALL.map(TürState::name),
        ["move", "öffnen", "待機"]
    );
    door.start(&mut total);
    assert_eq!(door.states().r#move().map(|state| state.r#for), Some(2));
    door.advance(&mut total, Duration::from_secs(2));
    assert_eq!(
        (door.state(), door.vars().größe, total),
        (Some(TürState::待機), 3, 10)
    );
    assert_eq!("Zurück".parse().ok(), Some(TürJump::Zurück));

    let mut graph = Keywords::new();
    graph.start(&mut total);
    assert!(graph.is_active(KeywordsState::While));
}

#[test]
fn common_words_do_not_collide_with_generated_ones() {
    let (mut machine, mut total) = (Lookalikes::new(), 0);
    machine.start(&mut total);
    machine.send(&mut total, &10);
    machine.advance(&mut total, Duration::ZERO);
    assert_eq!(
        (machine.status(), machine.vars().status, total),
        (Status::Halted, 1, 12)
    );
}
