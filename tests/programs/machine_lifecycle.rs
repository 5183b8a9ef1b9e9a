//! Starting, halting, pausing and jumping, under each option.
//!
//! These are the worked examples and stated rules of GodotStateGraphs.

use crate::support::{Log, ms};
use statescript::{Done, FixedStep, Hooks, prelude::*};

const HALTED: Step<Done> = Step::Finished(Done::Done);

#[derive(Default)]
struct Scene {
    log: Log,
    /// What the next check returns.
    request: Option<TaskExit>,
}

#[derive(ExitEvents)]
enum TaskExit {
    Next,
    Quit,
}

#[derive(State)]
#[state(exits = TaskExit)]
struct Task(&'static str);

impl Behavior<Scene> for Task {
    fn on_enter(&mut self, scene: &mut Scene, _: &mut ThisNode<Self>) {
        scene.log.push(format!("enter {}", self.0));
    }

    fn on_update(&mut self, scene: &mut Scene, _: &mut ThisNode<Self>) {
        scene.log.push(format!("eval {}", self.0));
    }

    fn on_check(&mut self, scene: &mut Scene, _: &ThisNode<Self>) -> Option<TaskExit> {
        scene.log.push(format!("check {}", self.0));
        scene.request.take()
    }

    fn on_exit(&mut self, scene: &mut Scene, _: Reason) {
        scene.log.push(format!("exit {}", self.0));
    }
}

/// Declares the same machine of two tasks under the given options.
macro_rules! two_tasks {
    ($name:ident, $($option:ident),+) => {
        graph! {
            #[graph($($option),+)]
            machine $name(scene: &mut Scene) {
                state a = Task("a");
                state b = Task("b");
                start -> a;
                a.Next -> b;
                b.Next -> a;
                a.Quit -> halt;
                b.Quit -> halt;
                jump Home -> a;
                jump Away -> b;
            }
        }
    };
}

two_tasks!(Manual, check_first);
two_tasks!(Eager, check_first, update_on_transition);
two_tasks!(AutoStart, check_first, auto_start);
two_tasks!(AutoRestart, check_first, auto_restart);

fn started() -> (Manual, Scene) {
    let (mut m, mut scene) = (Manual::new(), Scene::default());
    assert_eq!(m.start(&mut scene), Step::Ran);
    assert_eq!(scene.log.take(), ["enter a"]);
    (m, scene)
}

#[test]
fn nothing_runs_before_start() {
    let (mut m, mut scene) = (Manual::new(), Scene::default());
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ignored);
    assert_eq!((m.status(), m.state()), (Status::Ready, None));
    assert!(scene.log.is_empty());
}

#[test]
fn start_enters_the_first_state_once() {
    let (mut m, mut scene) = started();
    assert_eq!(
        (m.status(), m.state()),
        (Status::Running, Some(ManualState::A))
    );
    assert_eq!(m.start(&mut scene), Step::Ignored);
    assert!(scene.log.is_empty());
}

#[test]
fn a_check_that_gives_no_exit_is_followed_by_the_eval() {
    let (mut m, mut scene) = started();
    m.update(&mut scene, ms(16));
    assert_eq!(scene.log.take(), ["check a", "eval a"]);
}

#[test]
fn a_check_that_gives_an_exit_makes_the_transition_without_an_eval() {
    let (mut m, mut scene) = started();
    scene.request = Some(TaskExit::Next);
    m.update(&mut scene, ms(16));
    assert_eq!(scene.log.take(), ["check a", "exit a", "enter b"]);
}

#[test]
fn update_on_transition_gives_the_eval_to_the_new_state() {
    let (mut m, mut scene) = (Eager::new(), Scene::default());
    m.start(&mut scene);
    scene.request = Some(TaskExit::Next);
    m.update(&mut scene, ms(16));
    assert_eq!(
        scene.log.take(),
        ["enter a", "check a", "exit a", "enter b", "eval b"]
    );
    scene.request = Some(TaskExit::Quit);
    assert_eq!(m.update(&mut scene, ms(16)), HALTED);
    assert_eq!(scene.log.take(), ["check b", "exit b"]);
}

#[test]
fn an_exit_that_leads_to_no_state_halts_the_machine() {
    let (mut m, mut scene) = started();
    scene.request = Some(TaskExit::Quit);
    assert_eq!(m.update(&mut scene, ms(16)), HALTED);
    assert_eq!(scene.log.take(), ["check a", "exit a"]);
    assert_eq!((m.status(), m.state()), (Status::Halted, None));
}

#[test]
fn a_start_that_leads_to_no_state_halts_at_once() {
    graph! {
        machine Unwired(scene: &mut Scene) {
            start -> halt;
        }
    }
    let mut m = Unwired::new();
    assert_eq!(m.start(&mut Scene::default()), HALTED);
    assert_eq!(m.status(), Status::Halted);
}

#[test]
fn a_halted_machine_does_nothing_until_it_is_reset() {
    let (mut m, mut scene) = started();
    m.stop(&mut scene);
    assert_eq!(scene.log.take(), ["exit a"]);
    m.resume();
    assert_eq!(m.start(&mut scene), Step::Ignored);
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ignored);
    assert_eq!(m.jump_to(&mut scene, ManualJump::Away), Step::Ignored);
    assert!(scene.log.is_empty());
    m.reset(&mut scene);
    assert_eq!(m.start(&mut scene), Step::Ran);
    assert_eq!(scene.log.take(), ["enter a"]);
}

#[test]
fn reset_stops_the_machine_and_the_next_start_begins_at_the_first_state() {
    let (mut m, mut scene) = started();
    m.jump_to(&mut scene, ManualJump::Away);
    scene.log.take();
    m.reset(&mut scene);
    assert_eq!(m.status(), Status::Ready);
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ignored);
    m.start(&mut scene);
    assert_eq!(scene.log.take(), ["exit b", "enter a"]);
}

#[test]
fn start_resumes_a_paused_machine_without_entering_again() {
    let (mut m, mut scene) = started();
    m.pause();
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ignored);
    assert_eq!(
        (m.status(), m.state()),
        (Status::Paused, Some(ManualState::A))
    );
    assert_eq!(m.start(&mut scene), Step::Ran);
    m.update(&mut scene, ms(16));
    assert_eq!(scene.log.take(), ["check a", "eval a"]);
}

#[test]
fn auto_start_starts_on_the_first_update_and_goes_on() {
    let (mut m, mut scene) = (AutoStart::new(), Scene::default());
    assert_eq!(m.status(), Status::Ready);
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ran);
    assert_eq!(scene.log.take(), ["enter a", "check a", "eval a"]);
}

#[test]
fn auto_start_does_not_restart() {
    let (mut m, mut scene) = (AutoStart::new(), Scene::default());
    scene.request = Some(TaskExit::Quit);
    assert_eq!(m.update(&mut scene, ms(16)), HALTED);
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ignored);
}

#[test]
fn auto_restart_starts_again_on_the_update_after_a_halt() {
    let (mut m, mut scene) = (AutoRestart::new(), Scene::default());
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ignored);
    m.start(&mut scene);
    scene.request = Some(TaskExit::Quit);
    assert_eq!(m.update(&mut scene, ms(16)), HALTED);
    assert_eq!(scene.log.take(), ["enter a", "check a", "exit a"]);
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ran);
    assert_eq!(scene.log.take(), ["enter a", "check a", "eval a"]);
}

#[test]
fn auto_restart_leaves_a_stopped_machine_stopped() {
    let (mut m, mut scene) = (AutoRestart::new(), Scene::default());
    m.start(&mut scene);
    m.stop(&mut scene);
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ignored);
    assert_eq!(m.status(), Status::Halted);
}

#[test]
fn a_jump_works_from_any_state_and_even_from_its_own_target() {
    let (mut m, mut scene) = started();
    assert_eq!(m.jump_to(&mut scene, ManualJump::Away), Step::Ran);
    assert_eq!(scene.log.take(), ["exit a", "enter b"]);
    m.jump_to(&mut scene, ManualJump::Away);
    assert_eq!(scene.log.take(), ["exit b", "enter b"]);
    m.jump_to(&mut scene, ManualJump::Home);
    assert_eq!(scene.log.take(), ["exit b", "enter a"]);
}

#[test]
fn a_jump_can_skip_either_hook() {
    let cases: [(Hooks, &[&str]); 4] = [
        (Hooks::ALL, &["exit a", "enter b"]),
        (Hooks::ALL.skip_exit(), &["enter b"]),
        (Hooks::ALL.skip_enter(), &["exit a"]),
        (Hooks::ALL.skip_exit().skip_enter(), &[]),
    ];
    for (hooks, expected) in cases {
        let (mut m, mut scene) = started();
        m.jump_with(&mut scene, ManualJump::Away, hooks);
        assert_eq!(scene.log.take(), expected);
        assert_eq!(m.state(), Some(ManualState::B));
    }
}

#[test]
fn a_jump_keyword_can_come_from_a_string() {
    let (mut m, mut scene) = started();
    let Ok(keyword) = "Away".parse::<ManualJump>() else {
        panic!("`Away` is a keyword")
    };
    m.jump_to(&mut scene, keyword);
    assert_eq!(m.state(), Some(ManualState::B));
    assert!("Elsewhere".parse::<ManualJump>().is_err());
}

#[test]
fn on_check_is_the_only_hook_that_a_state_with_exits_needs() {
    #[derive(State)]
    #[state(exits = TaskExit)]
    struct Bare;

    impl Behavior<Scene> for Bare {
        fn on_check(&mut self, scene: &mut Scene, _: &ThisNode<Self>) -> Option<TaskExit> {
            scene.request.take()
        }
    }

    graph! {
        machine Minimal(scene: &mut Scene) {
            state bare = Bare;
            start -> bare;
            bare._ -> halt;
        }
    }
    let (mut m, mut scene) = (Minimal::new(), Scene::default());
    m.start(&mut scene);
    assert_eq!(m.update(&mut scene, ms(16)), Step::Ran);
    scene.request = Some(TaskExit::Next);
    assert_eq!(m.update(&mut scene, ms(16)), HALTED);
}

#[test]
fn physics_mode_evaluates_once_per_fixed_step_whatever_the_frames() {
    let (mut m, mut scene) = started();
    let mut physics = FixedStep::new(ms(20));
    let evaluations = [15, 15, 50, 0, 19, 1].map(|frame| {
        for dt in physics.advance(ms(frame)) {
            assert_eq!(dt, ms(20));
            m.update(&mut scene, dt);
        }
        scene
            .log
            .take()
            .iter()
            .filter(|entry| *entry == "eval a")
            .count()
    });
    assert_eq!(evaluations, [0, 1, 3, 0, 0, 1]);
}
