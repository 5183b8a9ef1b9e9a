//! A full pool, and a call that reaches its limit of steps.

use crate::events;
use statescript::trace::Event;
use statescript::{Recorder, Timer, graph};

graph! {
    graph Launcher(_: &mut bool) {
        input ();
        listen fired = ();
        #[pool(1)]
        state missiles = Timer::secs(1);

        start -> fired;
        fired.Heard -> missiles;
    }

    #[graph(settle)]
    machine Spinner(spins: &mut bool) {
        state left;
        state right;

        start -> left;
        left -> right if *spins;
        right -> left if *spins;
    }

    machine Holder(_: &mut bool) {
        state top = Spinner::new();
        start -> top;
    }
}

#[test]
fn a_message_to_a_full_pool_is_told() {
    let (mut launcher, mut recorder) = (Launcher::new(), Recorder::<1>::new());
    launcher.start(&mut false);
    launcher.traced(&mut recorder).send(&mut false, &());
    assert_eq!(events(&mut recorder), ["enter missiles"]);
    launcher.traced(&mut recorder).send(&mut false, &());
    assert_eq!(events(&mut recorder), ["full missiles (message ignored)"]);
}

#[test]
fn the_limit_of_steps_is_told_with_the_item_that_reached_it() {
    let mut recorder = Recorder::<1>::new();
    Holder::new().traced(&mut recorder).start(&mut true);
    let Event::StepLimit(limit) = recorder.records().last().unwrap().event else {
        panic!("{recorder}");
    };
    assert_eq!(limit.item().name(), "Spinner");
    assert_eq!(
        events(&mut recorder),
        ["limit in top: Spinner has more steps to take"]
    );
}

#[cfg(feature = "tracing")]
#[test]
fn the_logger_warns_of_both() {
    let log = crate::logged(tracing::Level::WARN, |logger| {
        let mut launcher = Launcher::new();
        launcher.start(&mut false);
        launcher.send(&mut false, &());
        launcher.traced(logger).send(&mut false, &());
        Holder::new().traced(logger).start(&mut true);
    });
    assert_eq!(
        log.lines().map(str::trim).collect::<Vec<_>>(),
        [
            r#"WARN statescript: pool full instance=7 item="Launcher" state=missiles"#,
            r#"WARN statescript: step limit instance=7 item="Holder" within=top"#,
        ]
    );
}
