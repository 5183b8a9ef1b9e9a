//! Fingerprints, and replicated machines of unusual kinds.

use statescript::{Replica, ReplicaError, prelude::*};
use std::marker::PhantomData;

/// A replica of a `Door` with this body, whose state `open` may be a `Hinge` with that one.
macro_rules! door {
    ($(#[$option:meta])* { $($door:tt)* } { $($hinge:tt)* }) => {{
        graph! {
            #[graph(replicated)]
            machine Hinge(_: &mut u8) { $($hinge)* }

            #[graph(replicated)]
            $(#[$option])*
            machine Door(_: &mut u8) { state open = Hinge::new(); $($door)* }
        }
        Door::new().replica()
    }};
}

#[test]
fn the_fingerprint_covers_the_states_and_rules_at_every_level() {
    let replicas = [
        door!({ state shut; start -> shut; shut -> open after 1s; } { state a; start -> a; }),
        door!({ state closed; start -> closed; closed -> open after 1s; } { state a; start -> a; }),
        door!({ state shut; start -> shut; shut -> open after 2s; } { state a; start -> a; }),
        door!({ state shut; start -> open; open -> shut after 1s; } { state a; start -> a; }),
        door!({ state shut; start -> shut; shut -> open if 1 < 2; } { state a; start -> a; }),
        door!({ state shut; start -> shut; shut -> open if 1 < 3; } { state a; start -> a; }),
        door!({ state shut; start -> shut; shut -> open after 1s; } { state b; start -> b; }),
        door!(#[graph(timed)] { state shut; start -> shut; shut -> open after 1s; } { state a; start -> a; }),
    ];
    let fingerprints = replicas.map(|replica| replica.fingerprint());
    for (index, fingerprint) in fingerprints.iter().enumerate() {
        assert!(!fingerprints[..index].contains(fingerprint), "door {index}");
    }
}

#[test]
fn the_fingerprint_ignores_docs_spacing_and_hooks() {
    let plain =
        door!({ state shut; start->shut; shut->open after 1s if 1< -2+4; } { state a; start->a; });
    let dressed = door!(
        /// A door.
        {
            /// Keeps the draught out.
            state r#shut { enter { println!("thud"); } }

            start -> shut;
            // Nobody holds it.
            shut -> open after 1000ms if 1 < -2 + 4 do { println!("creak"); };
        }
        { state a; start -> a; }
    );
    assert_eq!(plain, dressed);
}

graph! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[graph(replicated, const_new)]
    machine Fuse(is_blown: &mut bool) {
        state whole;
        start -> halt if *is_blown;
        start -> whole;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[graph(replicated, const_new)]
    machine Circuit(_: &mut bool) {
        state live = Fuse::new();
        state dead;
        choice retry;
        start -> live;
        live.Done -> retry;
        retry -> dead;
    }

    #[graph(replicated)]
    machine Holder<S: Behavior<C, Exit = statescript::Never> + Default, C>(_: &mut C) {
        var context: PhantomData<C> = PhantomData;
        state held: S = S::default();
        start -> held;
    }
}

#[test]
fn another_machines_replica_is_refused() {
    let (mut client, replica) = (Circuit::new(), Fuse::new().replica());
    let (expected, found) = (client.replica().fingerprint(), replica.fingerprint());
    let refused = client.apply(&mut false, &replica);
    assert_eq!(
        refused,
        Err(ReplicaError::DifferentFingerprint { expected, found })
    );
    assert_eq!(client, const { Circuit::new() });
}

#[test]
fn a_nested_machine_that_finished_as_it_started_is_halted_on_the_client() {
    let (mut server, mut client) = (Circuit::new(), Circuit::new());
    server.start(&mut true);
    client.apply(&mut false, &server.replica()).unwrap();
    assert_eq!(client.states().live().unwrap().status(), Status::Halted);

    server.update(&mut true, std::time::Duration::ZERO);
    client.apply(&mut false, &server.replica()).unwrap();
    assert_eq!(client.state(), Some(CircuitState::Dead));
}

#[test]
fn a_generic_machine_replicates_what_it_is_given() {
    let (mut server, mut client) = (
        Holder::<Circuit, bool>::new(),
        Holder::<Circuit, bool>::new(),
    );
    server.start(&mut false);
    client.apply(&mut true, &server.replica()).unwrap();
    assert_eq!(client.leaf_tag().unwrap(), "whole");
}

#[test]
fn the_deepest_machine_fits() {
    type Two<S> = Holder<Holder<S, bool>, bool>;
    type Twelve = Two<Two<Two<Two<Two<Circuit>>>>>;
    let (mut server, mut client) = (Twelve::new(), Twelve::new());
    server.start(&mut false);
    let replica = Replica::from_bytes(server.replica().as_bytes()).unwrap();
    assert_eq!(replica.as_bytes().len(), 10 + 12 * 7);
    client.apply(&mut true, &replica).unwrap();
    assert_eq!(client.leaf_tag().unwrap(), "whole");
}

/// So many states share their storage and their rules' code.
macro_rules! crowd {
    ($($state:ident)*) => {
        graph! {
            #[graph(replicated)]
            machine Crowd(_: &mut ()) {
                input ();
                $(#[allow(unreachable)] state $state;)*
                state home;
                start -> home;
                _ -> home on ();
            }
        }
    };
}

crowd! {
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21 s22 s23 s24 s25
    s26 s27 s28 s29 s30 s31 s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47 s48 s49
    s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63 s64 s65 s66 s67 s68 s69 s70 s71 s72 s73
    s74 s75 s76 s77 s78 s79 s80 s81 s82 s83 s84 s85 s86 s87 s88 s89 s90 s91 s92 s93 s94 s95 s96 s97
    s98 s99 s100 s101 s102 s103 s104 s105 s106 s107 s108 s109 s110 s111 s112 s113 s114 s115 s116
    s117 s118 s119 s120 s121 s122 s123 s124 s125 s126 s127 s128 s129
}

#[test]
fn every_entry_of_a_crowded_machine_is_replicated() {
    let (mut server, mut client) = (Crowd::new(), Crowd::new());
    server.start(&mut ());
    for state in CrowdState::ALL {
        server.switch_to(&mut (), state).unwrap();
        client.apply(&mut (), &server.replica()).unwrap();
        assert_eq!(client.state(), Some(state));

        server.send(&mut (), &());
        assert_eq!(client.apply(&mut (), &server.replica()), Ok(true));
        assert_eq!(client.state(), Some(CrowdState::Home));
    }
}

#[test]
fn a_machine_without_states_replicates_its_status() {
    graph! {
        #[graph(replicated, timed)]
        machine Dud(_: &mut ()) { start -> halt; }
    }
    let (mut server, mut client) = (Dud::new(), Dud::new());
    client.apply(&mut (), &server.replica()).unwrap();
    server.start(&mut ());
    assert_eq!(client.apply(&mut (), &server.replica()), Ok(true));
    assert_eq!(client.status(), Status::Halted);
}
