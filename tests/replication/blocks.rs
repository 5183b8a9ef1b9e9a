//! Replicas of a machine with blocks and regions.

use crate::support::{edited, ms};
use fastrand::Rng;
use statescript::{Replica, ReplicaError, Wake, prelude::*};

/// The hooks that have run. Unlike `support::Log`, it lets regions end in any order.
#[derive(Default)]
struct Hooks {
    lines: Vec<String>,
    open: Vec<&'static str>,
    inbox: Option<Key>,
}

impl Hooks {
    fn take(&mut self) -> String {
        std::mem::take(&mut self.lines).join(" ")
    }

    fn enter(&mut self, state: &'static str) {
        assert!(!self.open.contains(&state), "`{state}` is entered twice");
        self.open.push(state);
        self.open.sort_unstable();
        self.lines.push(format!("+{state}"));
    }

    fn exit(&mut self, state: &'static str, reason: Reason) {
        let at = self.open.iter().position(|open| *open == state);
        self.open.remove(at.expect("an exit without its enter"));
        self.lines.push(format!("-{state}:{reason:?}"));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Key {
    Fight,
    Rest,
    Resume,
    Step,
    Again,
    Turn,
    Break,
    Flee,
    Later,
}

#[derive(State, Clone, Debug, PartialEq)]
struct Noted(&'static str);

impl Behavior<Hooks> for Noted {
    fn on_enter(&mut self, h: &mut Hooks, _: &mut ThisNode<Self>) {
        h.enter(self.0);
    }

    fn on_exit(&mut self, h: &mut Hooks, reason: Reason) {
        h.exit(self.0, reason);
    }

    fn next_wake(&self) -> Wake {
        Wake::Never
    }
}

graph! {
    #[derive(Clone, Debug, PartialEq)]
    #[graph(replicated)]
    machine Sword(h: &mut Hooks) {
        input Key;
        state left = Noted("left");
        state right = Noted("right");
        start -> left;
        left -> right on Key::Turn;
        right -> left on Key::Turn;
    }

    #[derive(Clone, Debug, PartialEq)]
    #[graph(replicated, timed, settle)]
    machine Boss(h: &mut Hooks) {
        input Key;
        pull h.inbox.take();

        state idle = Noted("idle");
        #[parallel]
        state fight(rage: u8 = 1) {
            enter { h.enter("fight"); }
            exit(why) { h.exit("fight", why); }

            state arms {
                enter { h.enter("arms"); }
                exit(why) { h.exit("arms", why); }
                #[keep]
                state armed = Sword::new();
                state bare = Noted("bare");
                start -> armed;
                armed -> bare on Key::Break;
                bare -> armed after 1s;
            }
            state roar = Noted("roar");
            state legs {
                enter { h.enter("legs"); }
                exit(why) { h.exit("legs", why); }
                state walk = Noted("walk");
                state burrow {
                    enter { h.enter("burrow"); }
                    exit(why) { h.exit("burrow", why); }
                    state dig = Noted("dig");
                    state lurk = Noted("lurk");
                    start -> dig;
                    dig -> lurk after 300ms;
                    lurk -> idle on Key::Flee;
                }
                start -> walk;
                walk -> burrow on Key::Step;
                walk -> walk on Key::Again;
                burrow -> walk on Key::Step;
            }
        }

        start -> idle;
        _ -> fight(5) on Key::Fight;
        fight -> idle on Key::Rest;
        idle -> fight.resume_deep on Key::Resume;
        defer fight on Key::Later;
        on_change(from, to) {
            let [from, to] = [from, to].map(|state| state.map_or("", BossState::name));
            h.lines.push(format!("{from}>{to}"));
        }
    }
}

#[derive(Default)]
struct Peer {
    boss: Boss,
    hooks: Hooks,
}

impl Peer {
    fn server(keys: &[Key]) -> Self {
        let mut server = Self::default();
        server.boss.start(&mut server.hooks);
        server.take(keys);
        server
    }

    fn take(&mut self, keys: &[Key]) -> Replica {
        for key in keys {
            self.boss.send(&mut self.hooks, key);
        }
        self.boss.replica()
    }

    /// The hooks that the replica runs.
    fn apply(&mut self, replica: &Replica) -> String {
        self.boss.apply(&mut self.hooks, replica).unwrap();
        self.hooks.take()
    }

    fn act(&mut self, rng: &mut Rng) {
        use Key::*;
        const KEYS: [Key; 10] = [
            Fight, Rest, Resume, Step, Step, Again, Turn, Break, Flee, Later,
        ];
        let Self { boss, hooks } = self;
        match rng.u8(..50) {
            0 => boss.pause(),
            1 => boss.stop(hooks),
            2 => boss.reset(hooks),
            3..=4 => _ = boss.restart(hooks),
            5..=9 => _ = boss.start(hooks),
            10..=12 => _ = boss.switch_to(hooks, rng.choice(BossState::ALL).unwrap()),
            13..=20 => _ = boss.advance(hooks, ms(rng.u64(..800))),
            _ => _ = boss.send(hooks, &rng.choice(KEYS).unwrap()),
        }
    }
}

#[test]
fn a_client_enters_outermost_first_and_each_region_in_turn() {
    let (server, mut client) = (Peer::server(&[Key::Fight, Key::Step]), Peer::default());
    assert_eq!(
        client.apply(&server.boss.replica()),
        "+fight +arms +left +roar +legs +burrow +dig >armed"
    );
    assert!(client.boss.active().eq(server.boss.active()));
    assert_eq!(client.boss.states().fight().unwrap().rage, 1);
}

#[test]
fn only_the_regions_that_changed_run_hooks() {
    let (mut server, mut client) = (Peer::server(&[Key::Fight]), Peer::default());
    client.apply(&server.boss.replica());
    let mut seen = |keys| client.apply(&server.take(keys));
    assert_eq!(seen(&[Key::Again]), "-walk:Interrupted +walk walk>walk");
    assert_eq!(seen(&[Key::Turn]), "-left:Interrupted +right");
    assert_eq!(
        seen(&[Key::Step, Key::Break]),
        "-right:Disabled +bare armed>bare -walk:Interrupted +burrow +dig walk>dig"
    );
    assert_eq!(
        seen(&[Key::Rest]),
        "-bare:Disabled -arms:Disabled -roar:Disabled -dig:Disabled -burrow:Disabled \
        -legs:Disabled -fight:Interrupted +idle bare>idle"
    );
}

#[test]
fn each_level_has_its_own_time() {
    let (mut server, mut client) = (Peer::server(&[Key::Fight]), Peer::default());
    server.boss.advance(&mut server.hooks, ms(50));
    server.take(&[Key::Step]);
    server.boss.advance(&mut server.hooks, ms(320));
    client.apply(&server.boss.replica());
    assert_eq!(client.boss.time_in_state(), ms(370));
    client.boss.update(&mut client.hooks, ms(5));
    server.boss.update(&mut server.hooks, ms(5));
    assert_eq!(client.boss.leaf_time(), ms(25));
    assert_eq!(client.boss.replica(), server.boss.replica());
}

#[test]
fn a_follower_neither_holds_nor_pulls() {
    let mut client = Peer::server(&[Key::Fight, Key::Later]);
    let (replica, mut plain) = (
        Peer::server(&[Key::Fight, Key::Rest, Key::Fight])
            .boss
            .replica(),
        Peer::server(&[Key::Fight]),
    );
    client.apply(&replica);
    plain.apply(&replica);
    assert_eq!(
        client.boss.send(&mut client.hooks, &Key::Later),
        Step::Unhandled
    );
    assert_eq!(client.boss, plain.boss);

    client.hooks.inbox = Some(Key::Rest);
    client.boss.advance(&mut client.hooks, ms(5000));
    assert_eq!(client.hooks.inbox, Some(Key::Rest));
    assert_eq!(client.hooks.take(), "");
    assert_eq!(client.boss.next_wake(), Wake::Never);
}

#[test]
fn blocks_are_levels_in_the_bytes() {
    let replica = Peer::server(&[Key::Fight, Key::Step]).boss.replica();
    let timed = |flags, state: BossState, activation| {
        [&[flags, state as u8, 0, activation, 0, 0, 0][..], &[0; 8]].concat()
    };
    let levels = [
        timed(0x31, BossState::Fight, 2),
        timed(0x31, BossState::Armed, 1),
        vec![0x21, 0, 0, 1, 0, 0, 0],
        timed(0x31, BossState::Burrow, 2),
        timed(0x11, BossState::Dig, 1),
    ];
    assert_eq!(replica.as_bytes()[10..], levels.concat());

    for (case, bytes) in [
        (
            "a state of another block",
            edited(&replica, 26, &[BossState::Walk as u8]),
        ),
        (
            "an inner state at the top",
            edited(&replica, 11, &[BossState::Bare as u8]),
        ),
        (
            "a block that is paused alone",
            edited(&replica, 25, &[0x32]),
        ),
        (
            "a region that is missing",
            edited(&replica, 40, &[0x01])[..47].to_vec(),
        ),
        (
            "a level too many",
            edited(&replica, 48, &[BossState::Walk as u8]),
        ),
    ] {
        let refused =
            Boss::new().apply(&mut Hooks::default(), &Replica::from_bytes(&bytes).unwrap());
        assert_eq!(refused, Err(ReplicaError::Malformed), "{case}");
    }
}

#[test]
fn a_client_is_always_where_the_newest_replica_says() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let (mut server, mut client) = (Peer::default(), Peer::default());
        let (mut sent, mut newest) = (Vec::new(), 0);
        for _ in 0..150 {
            server.act(&mut rng);
            sent.push((server.boss.replica(), server.hooks.open.clone()));
            for _ in 0..rng.u8(..3) {
                let arrived = rng.usize(sent.len().saturating_sub(8)..sent.len());
                client.apply(&sent[arrived].0);
                newest = newest.max(arrived);
                let (replica, open) = &sent[newest];
                assert_eq!(client.boss.replica(), *replica, "seed {seed}");
                assert_eq!(client.hooks.open, *open, "seed {seed}");
            }
        }
        client.boss.reset(&mut client.hooks);
        assert!(client.hooks.open.is_empty(), "seed {seed}");
    }
}

#[test]
fn damaged_bytes_are_refused_whole_or_applied_whole() {
    let mut applied = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let (mut server, mut client) = (Peer::server(&[Key::Fight]), Peer::default());
        for _ in 0..100 {
            server.act(&mut rng);
            let mut bytes = server.boss.replica().as_bytes().to_vec();
            crate::bytes::mutate(&mut bytes, &mut rng);
            let (before, Peer { boss, hooks }) = (client.boss.clone(), &mut client);
            match Replica::from_bytes(&bytes).and_then(|replica| boss.apply(hooks, &replica)) {
                Ok(true) => {
                    applied += 1;
                    assert_eq!(boss.replica().as_bytes(), bytes, "seed {seed}");
                }
                Ok(false) => {}
                Err(_) => assert_eq!(*boss, before, "seed {seed}"),
            }
        }
        client.boss.stop(&mut client.hooks);
        assert!(client.hooks.open.is_empty(), "seed {seed}");
    }
    assert!(applied > 300, "only {applied} were applied");
}
