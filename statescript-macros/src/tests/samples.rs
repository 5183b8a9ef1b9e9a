//! Valid items that between them use every form of the language.

pub const SAMPLES: [&str; 7] = [SPELL, BRAIN, LINK, INDEXED, GUARD, COMBO, BARRAGE];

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

const GUARD: &str = "
    #[derive(Clone, Debug)]
    #[graph(serde, replicated, timed)]
    machine Guard(me: &mut Agent) {
        input Sense;
        state calm {
            state patrol;
            #[keep]
            state rest = Rest::new();
            choice which;
            start -> which;
            which -> rest if me.is_tired();
            which -> patrol;
            rest -> combat(*id) & draw on Sense::Enemy(id);
            rest._ -> patrol;
        }
        #[parallel]
        state combat(target: Entity = NOBODY) {
            enter { me.shout(); }
            state legs {
                state chase { update { me.approach(combat.target); } }
                state hold;
                start -> chase;
                _ except hold -> hold if me.is_near(combat.target);
            }
            state arms {
                state draw = Timer::millis(400);
                state aim;
                start -> aim;
                draw.Done -> aim;
                aim -> halt after 300ms in hold & !chase;
            }
        }
        start -> calm;
        calm -> combat.resume_deep(*id) on Sense::Enemy(id);
        combat -> calm.resume after 3s while !me.sees(combat.target);
        jump Aim -> aim;
    }";

const COMBO: &str = "
    #[graph(settle, held = 2 * ROOM)]
    machine Combo(io: &mut Io) {
        param id: u32;
        input Press;
        pull io.presses.pop_front();
        state idle;
        state swing(at: Spot);
        choice ping(tries: u8): io::Result<()> = { io.write(self.id, tries)?; Ok(()) };
        start -> idle;
        defer swing on Press::Attack for 200ms if io.is_armed();
        defer _ on Press::Jump after 1s for (io.patience) in swing;
        idle -> swing(spot) on Press::Attack if let Some(spot) = io.target() && spot.is_near();
        swing -> ping(3) after 1s;
        ping.Ok(_) -> idle;
        ping.Err(error) -> halt do { io.log(error); };
    }";

const BARRAGE: &str = "
    #[derive(Clone)]
    #[graph(serde)]
    graph Barrage(hero: &mut Hero) {
        input Event;
        #[pool(8)]
        state missiles(at: Entity) = Missile::new(at);
        listen order = Event::Fire(slot) if let Some(at) = hero.enemy(*slot) do { hero.face(at); };
        choice target: Option<Entity> = hero.next_target();
        until landed = hero.on_ground();
        join both;
        start -> order, landed;
        order.Heard -> target;
        target.Some(at) -> missiles(at);
        target._ -> ;
        missiles.Done -> both;
        landed.Done -> both;
        both -> halt do { hero.count(missiles.len()); };
    }";
