use crate::client::{column, inspector, json, list, watch};
use crate::items::{Awkward, Brain, Party, Sockets};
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

fn card<'a>(scene: &'a Value, title: &str) -> &'a Value {
    let mut cards = list(&scene["cards"]).iter();
    cards.find(|card| card["title"] == title).unwrap()
}

/// The left, top, right and bottom.
fn sides(rect: &Value) -> [f64; 4] {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|key| rect[key].as_f64().unwrap());
    [x, y, x + width, y + height]
}

fn assert_nothing_overlaps(scene: &Value) {
    let labels = list(&scene["arrows"]).iter().map(|arrow| &arrow["label"]);
    let labels = labels.filter(|label| !list(&label["lines"]).is_empty());
    let rects: Vec<_> = list(&scene["cards"])
        .iter()
        .chain(labels)
        .map(sides)
        .collect();
    let [width, height] = ["width", "height"].map(|key| scene[key].as_f64().unwrap());
    for (index, a) in rects.iter().enumerate() {
        assert!(
            a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= width && a[3] <= height,
            "{a:?}"
        );
        for b in &rects[..index] {
            assert!(
                a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1],
                "{a:?} {b:?}"
            );
        }
    }
    for card in list(&scene["cards"]) {
        if let Some(inner) = card.get("inner") {
            assert_nothing_overlaps(&inner["scene"]);
        }
    }
}

#[test]
fn no_box_or_label_covers_another() {
    for item in [Brain::INFO, Party::INFO, Sockets::INFO, Awkward::INFO] {
        assert_nothing_overlaps(&scene(item, ""));
        assert_nothing_overlaps(&scene(item, "0,1,2,3,4,5,6,7,8,9,10,11"));
    }
}

#[test]
fn only_the_nested_item_that_is_asked_for_opens() {
    let party = scene(Party::INFO, "9");
    assert_eq!(card(&party, "left").get("inner"), None);
    let brain = &card(&party, "right")["inner"]["scene"];
    assert_eq!(card(brain, "cast")["node"], 11);
    assert_eq!(card(brain, "cast").get("inner"), None);
}

#[test]
fn ports_and_arrows_have_their_kinds() {
    let sockets = scene(Sockets::INFO, "");
    let ports = &card(&sockets, "aim")["ports"];
    let ports: Vec<_> = column(ports, "text")
        .into_iter()
        .zip(column(ports, "kind"))
        .collect();
    for port in [
        ("Locked", "exit"),
        ("on_deactivate", "event"),
        ("Hip", "subgraph"),
    ] {
        assert!(ports.contains(&port), "{port:?} in {ports:?}");
    }
    assert_eq!(
        column(&sockets["arrows"], "kind").join(" "),
        "subgraph exit exit event subgraph event event subgraph event abort"
    );
}

#[test]
fn a_node_and_a_rule_have_their_details() {
    let brain = scene(Brain::INFO, "");
    let cast = &card(&brain, "cast")["details"];
    assert_eq!(cast["docs"], "Casts `Burn`.");
    assert_eq!(
        cast["source"],
        Brain::INFO.node("cast").unwrap().location().to_string()
    );
    assert_eq!(cast["facts"][3], json!(["Bans", "action.jump"]));
    let rule = &brain["statements"]["0s1"];
    assert_eq!(
        rule["facts"],
        json!([["Priority", "2"], ["If", "hero.health == 0"]])
    );
}
