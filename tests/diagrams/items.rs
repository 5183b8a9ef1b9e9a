//! Items to describe, draw, trace and inspect.

use statescript::{Tick, Timer, prelude::*};

pub const JUMP: Tag = Tag::new("action.jump");
pub const DASH: Tag = Tag::new("action.dash");

#[derive(Default)]
pub struct Hero {
    pub health: u32,
    pub said: &'static str,
}

pub enum Order {
    Attack,
    Flinch,
}

#[derive(Clone, Debug, ExitEvents)]
pub enum AimExit {
    Locked(u32),
    Lost,
}

#[derive(Ports)]
pub enum AimEvent {
    Wobble,
}

#[derive(Ports)]
pub enum AimSubgraph {
    Zoomed,
}

#[derive(Clone, State)]
#[state(exits = AimExit, events = AimEvent, subgraphs = AimSubgraph, bans(DASH))]
pub enum Aim {
    Hip,
    Sights,
}

impl Behavior<Hero> for Aim {
    fn on_update(&mut self, _: &mut Hero, node: &mut ThisNode<Self>) {
        *self = Self::Sights;
        node.emit(AimEvent::Wobble);
        node.open(AimSubgraph::Zoomed);
    }

    fn on_check(&mut self, hero: &mut Hero, _: &ThisNode<Self>) -> Option<AimExit> {
        match hero.health {
            0 => Some(AimExit::Lost),
            health => (health > 100).then_some(AimExit::Locked(health)),
        }
    }
}

graph! {
    /// Burns for a second.
    ///
    /// A flinch ends it.
    #[derive(Clone)]
    pub graph Burn(hero: &mut Hero) {
        input Order;

        /// Owns the pulse.
        state active = Timer::secs(1.0);
        state pulse = Tick::millis(500);
        listen flinch = Order::Flinch;
        action hurt { hero.health -= 1; }

        start -> active;
        /// Both end with the timer.
        active.subgraph -> pulse, flinch;
        pulse.Fired -> hurt;
        flinch.Heard -> active.abort;
    }

    /// Waits for orders.
    #[derive(Clone)]
    pub machine Brain(hero: &mut Hero) {
        input Order;

        state idle;
        /// Casts `Burn`.
        #[tag("combat.cast")]
        #[bans(JUMP)]
        state cast = Burn::new();
        state dead;

        start -> idle;
        /// Death comes first.
        _ -> dead if hero.health == 0;
        idle -> cast on Order::Attack if hero.health > 1;
        cast.Done -> idle;
        dead -> halt after 1.5s;
        jump Respawn -> idle;
    }

    /// Nests one item twice, two levels deep.
    pub graph Party(hero: &mut Hero) {
        input Order;

        state left = Brain::new();
        state gap;
        state right = Brain::new();

        start -> left, gap, right;
    }

    /// Has every sort of port and wire.
    pub graph Sockets(hero: &mut Hero) {
        #[bans(JUMP)]
        state aim = Aim::Hip;
        watch hurt = hero.health < 50;
        condition alive = hero.health != 0;
        action note { hero.said = "noted"; }
        state rest = Timer::millis(5);

        start -> aim;
        aim.Locked(_) -> alive;
        aim._ -> halt;
        aim[6] -> rest.restart;
        aim.Sights -> hurt;
        aim.on_deactivate(Reason::Aborted | Reason::Disabled) -> note;
        aim.Zoomed -> do { hero.said = "zoomed"; };
        hurt.true -> rest;
        alive.false -> note;
        note -> rest.abort;
    }

    /// Has nodes and rules that Mermaid would turn into a new line, a formula and an icon.
    pub machine Markup(hero: &mut Hero) {
        state line = Timer::millis('\n'.len_utf8() as u64);
        state formula = Timer::millis("$$x$$".len() as u64);
        #[tag("fa:fa-car")]
        state icon;

        start -> line;
        line.Done -> formula;
        formula.Done -> icon;
        icon -> line if hero.said.ends_with('\n') || hero.said == "$$x$$ fa:fa-car";
    }

    /// Has names and guards that mean something to Mermaid, DOT, Markdown or HTML.
    pub machine Awkward(hero: &mut Hero) {
        input Order;

        /// Either | or, and `<b>`.
        state end;
        #[tag("a\"b.<i>c</i>")]
        state node;
        state graph;
        state subgraph = Burn::new();
        state style;
        state r#move;
        state __both__;
        state größe;
        choice direction;

        start -> end;
        end -> node if hero.said == "a \"quoted\" \\n {brace} [x](y) #1; &lt; 100%";
        node -> graph if hero.health < 1 || hero.health > 2 && !hero.said.is_empty();
        graph -> subgraph if hero.said == "<img src=x onerror=alert(1)> `tick` $$x$$ *a* _b_ ~~c~~";
        subgraph._ -> style;
        style -> r#move if hero.said == "style a:#fff; classDef b:#000; fa:fa-car";
        r#move | style -> __both__ if hero.said == "%%{init: {}}%% direction TB --> http://localhost/a";
        __both__ -> größe after (core::time::Duration::from_secs(2 * u64::from(hero.health)));
        größe -> direction if matches!(hero.health, 1 | 2) || { hero.said == "|" };
        direction -> end;
        _ except end | node on Order::Flinch do { hero.health += 1; };
    }
}
