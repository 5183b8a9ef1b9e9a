use crate::client::{inspector, json, watch};
use crate::items::{Brain, Party, Sockets};
use serde_json::{Value, json};
use statescript::trace::Call;
use statescript::{Info, Status, Tracer};

fn scene(item: &'static Info, open: &str) -> Value {
    let inspector = inspector();
    let mut probe = inspector.probe("one");
    probe.on_call(item, Call::Reset);
    probe.on_return(Status::Ready);
    let id = &watch(&inspector, 0)["item"];
    json(&inspector, &format!("/scene?item={id}&open={open}"))
}

/// The classes of each element of a kind, without that kind.
fn classes<'a>(scene: &'a Value, kind: &str) -> Vec<&'a str> {
    let start = format!("<g class=\"{kind} ");
    let elements: Vec<_> = scene["markup"].as_str().unwrap().split(&start).collect();
    elements[1..]
        .iter()
        .map(|rest| rest.split('"').next().unwrap())
        .collect()
}

#[test]
fn only_the_nested_item_that_is_asked_for_opens() {
    let is_drawn = |open, id| scene(Party::INFO, open)["frames"].get(id).is_some();
    assert!(is_drawn("right", "right.cast"));
    assert!(!is_drawn("right", "right.cast.pulse"));
    assert!(!is_drawn("right", "left.cast"));
    assert!(is_drawn("right,right.cast", "right.cast.pulse"));
    assert!(is_drawn("*", "left.cast.pulse"));
}

#[test]
fn ports_and_arrows_have_their_kinds() {
    let sockets = scene(Sockets::INFO, "");
    assert_eq!(
        classes(&sockets, "row")[..8].join(" "),
        "event exit exit event subgraph subgraph subgraph exit"
    );
    assert_eq!(
        classes(&sockets, "arrow").join(" "),
        "event exit event subgraph exit subgraph event abort subgraph"
    );
}

#[test]
fn a_node_and_a_rule_have_their_details() {
    let details = &scene(Brain::INFO, "")["details"];
    assert_eq!(details["cast"]["docs"], "Casts `Burn`.");
    assert_eq!(
        details["cast"]["source"],
        Brain::INFO.node("cast").unwrap().location().to_string()
    );
    assert_eq!(details["cast"]["facts"][3], json!(["Bans", "action.jump"]));
    assert_eq!(
        details["#1"]["facts"],
        json!([["Priority", "2"], ["If", "hero.health == 0"]])
    );
    assert_eq!(details["#5"]["title"], "jump Respawn -> idle");
}
