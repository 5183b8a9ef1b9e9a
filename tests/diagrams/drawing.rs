use crate::items::{Awkward, Brain, Burn, Markup};

#[test]
fn mermaid_draws_rules_tags_and_the_nested_item() {
    assert_eq!(
        Brain::INFO.mermaid().to_string(),
        r#"flowchart LR
    start(("start"))
    n0("idle")
    subgraph in2 ["Burn"]
        n1("cast<br>Burn::new()<br>tag combat.cast<br>bans action.jump")
        in2_start(("start"))
        in2_n0("active<br>Timer::secs(1.0)")
        in2_n1("pulse<br>Tick::millis(500)")
        in2_n2("flinch<br>Order::Flinch")
        in2_n3["hurt"]
        in2_start ==> in2_n0
        in2_n0 ==>|"subgraph"| in2_n1
        in2_n0 ==>|"subgraph"| in2_n2
        in2_n1 -->|"Fired"| in2_n3
        in2_n2 -.-x|"Heard (abort)"| in2_n0
        n1 -.- in2_start
    end
    n2("dead")
    any(["any state"])
    halt((("halt")))
    j0(["jump Respawn"])
    start -->|"[1]"| n0
    any -->|"[2] if hero.health == 0"| n2
    n0 -->|"[3] on Order::Attack if hero.health #gt; 1"| n1
    n1 -->|"[4] Done"| n0
    n2 -->|"[5] after 1.5s"| halt
    j0 -.-> n0
"#
    );
}

#[test]
fn dot_tells_owning_wires_events_and_aborts_apart() {
    let dot = Burn::INFO.dot().to_string();
    let edges: Vec<_> = dot.lines().filter(|line| line.contains(" -> ")).collect();
    assert_eq!(
        edges[2..],
        [
            r##"    n0 -> n2 [style=bold, color="#2563eb", dir=both, arrowtail=diamond, label="subgraph"];"##,
            r#"    n1 -> n3 [style=solid, label="Fired"];"#,
            r##"    n2 -> n0 [style=dashed, color="#dc2626", arrowhead=tee, label="Heard (abort)"];"##,
        ]
    );
}

#[test]
fn what_a_language_would_act_on_is_escaped() {
    let mermaid = Awkward::INFO.mermaid().to_string();
    assert!(mermaid.contains(r#"n0("end")"#));
    assert!(mermaid.contains("tag a#quot;b.#lt;i#gt;c#lt;/i#gt;"));
    assert!(mermaid.contains("hero.health #lt; 1 #124;#124; hero.health #gt; 2 #amp;#amp; !hero"));

    let dot = Awkward::INFO.dot().to_string();
    assert!(dot.contains(r#"label="node\ntag a\"b.<i>c</i>""#));
    assert!(dot.contains(r#"\"a \\\"quoted\\\" \\\\n {brace} [x](y) #1; &amp;lt; 100%\""#));
}

#[test]
fn what_mermaid_looks_for_after_its_escapes_is_split() {
    let mermaid = Markup::INFO.mermaid().to_string();
    for split in ["'#92;<i></i>n'", "#36;<i></i>#36;x", "fa:fa<i></i>-car"] {
        assert_eq!(mermaid.matches(split).count(), 2, "{split} in {mermaid}");
    }
}
