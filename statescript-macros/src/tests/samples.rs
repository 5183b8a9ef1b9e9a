//! Valid items that between them use every form of the language.

pub const SAMPLES: [&str; 4] = [SPELL, BRAIN, LINK, INDEXED];

const SPELL: &str = r#"
    /// A spell.
    #[derive(Clone, Debug)]
    #[graph(auto_start, state_enum = Phase)]
    pub(crate) graph Spell(hero: &mut Hero<'_>) -> Outcome {
        param power: u32 = 10;
        var hits: Vec<u8> = Vec::<u8>::new();
        input Event<'_>;
        update(dt) { hero.clock += dt; }
        #[bans(JUMP, DASH)]
        state cast = Timer::secs(1.0) with { enter { hero.glow(); } exit(why) { hero.dim(why); } };
        state aim -> Aim { check { hero.aim() } }
        state channel(time: Duration = ONE): Timer = timer(time);
        condition healthy = hero.health > 50;
        watch near = hero.range < 3;
        #[peek]
        listen hurt = Event::Hit(n) if *n > 9 do { self.power -= 1; };
        action mark(id: u32) { hero.mark(id); }
        start -> healthy;
        healthy.true -> cast, hurt;
        healthy.false -> halt(Outcome::Weak);
        hurt.Heard -> cast.abort;
        cast.on_deactivate(Reason::Aborted | Reason::Disabled) -> do { hero.sigh(); };
        cast.Done -> aim;
        aim.Locked { id, time } -> mark(id), channel.restart(time);
        aim._ -> ;
        mark -> near;
        near.true -> channel;
        complete Outcome::Done;
    }"#;

const BRAIN: &str = r#"
    #[graph(timed, check_first, update_on_transition)]
    machine Brain(hero: &mut Hero) {
        input Order;
        #[tag("calm.idle")]
        state idle { enter { hero.play("idle"); } update(dt) { hero.rest(dt); } }
        #[keep]
        state chase = Chase { speed: 4.0 };
        state cast(enemy: Id) = Spell::new().with_power(hero.power(enemy));
        state dead;
        #[allow(unreachable)]
        state r#move;
        start -> dead if hero.health == 0;
        start -> idle;
        _ except r#move -> dead if hero.health == 0;
        idle | dead -> chase on Order::Attack { .. } do { hero.shout(); };
        idle on Order::Wait;
        chase -> idle after 1.5s;
        cast -> halt after (hero.patience) if hero.bored();
        chase.Caught(enemy) -> cast(enemy);
        chase._ -> idle;
        cast.Done -> idle;
        jump Respawn -> idle;
        on_change(from, _) { hero.log(from); }
    }"#;

const LINK: &str = "
    #[graph(const_new, crate = engine::statescript)]
    pub machine Link<'a, R: Radio, const N: usize>(radio: &mut R) -> Exit<R::Error> where R: Send {
        var tries: u32 = 0;
        state dial = Dial::<R, N>::new();
        choice retry(limit: u32);
        start -> dial;
        dial.Busy -> retry(3);
        dial.Failed(error) -> halt(Exit::Fault(error));
        retry -> dial if self.tries < limit do { self.tries += 1; };
        retry -> halt(Exit::GaveUp);
    }";

const INDEXED: &str = "
    graph Indexed(_: &mut ()) {
        state fuse = Timer::secs(1);
        state victim;
        action boom {}
        start -> fuse[0], victim;
        fuse[4] -> victim[1], boom;
        victim[1] -> boom[0];
        boom[0] -> halt;
    }";
