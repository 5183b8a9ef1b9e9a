use crate::items::{chain, chart, graph, tangle};
use crate::picture::Picture;
use fastrand::Rng;
use statescript_view::{Item, Options, Scene};
use std::cell::Cell;

fn samples(sizes: &[usize]) -> impl Iterator<Item = (String, Item)> {
    let shapes = [
        ("chain", chain as fn(usize, &mut Rng) -> Item),
        ("tangle", tangle),
        ("chart", chart),
        ("graph", graph),
    ];
    let cases = sizes
        .iter()
        .flat_map(move |&size| shapes.map(|shape| (size, shape)));
    cases.flat_map(|(size, (name, shape))| {
        (0..4).map(move |seed| {
            (
                format!("{name} of {size}, seed {seed}"),
                shape(size, &mut Rng::with_seed(seed)),
            )
        })
    })
}

fn assert_cards_are_apart(case: &str, picture: &Picture) {
    for (id, frame) in picture.frames.iter().skip(1) {
        let parent = picture.parent(id);
        assert!(
            picture.frames[parent.unwrap()].holds(*frame),
            "{case}: {id} sticks out"
        );
        for (other, _) in picture
            .frames
            .iter()
            .filter(|other| other.1.overlaps(*frame))
        {
            assert!(
                other == id || picture.parent(other) != parent,
                "{case}: {id} covers {other}"
            );
        }
    }
}

#[test]
fn no_card_covers_another_and_no_arrow_crosses_one() {
    for (case, item) in samples(&[1, 5, 9, 45]) {
        let picture = Picture::of(&item);
        assert_cards_are_apart(&case, &picture);
        for arrow in &picture.shown {
            for (id, frame) in &picture.frames {
                let is_entered =
                    picture.is_inside(&arrow.from, id) || picture.is_inside(&arrow.to, id);
                let crosses = || arrow.points.iter().any(|&point| frame.has(point));
                assert!(
                    is_entered || !crosses(),
                    "{case}: {} -> {} crosses {id}",
                    arrow.from,
                    arrow.to
                );
            }
        }
    }
}

#[test]
fn each_row_has_an_arrow_or_a_pill() {
    for (case, item) in samples(&[9, 45]) {
        let picture = Picture::of(&item);
        let from_dots = picture
            .shown
            .iter()
            .filter(|arrow| arrow.from.ends_with("@start"))
            .count();
        assert_eq!(
            picture.shown.len() - from_dots + picture.pills,
            picture.rows_with_target,
            "{case}"
        );
    }
}

#[test]
fn a_small_item_shows_all_its_arrows() {
    for (case, item) in samples(&[1, 3, 6]).filter(|(case, _)| !case.starts_with("chart")) {
        assert_eq!(
            Picture::of(&item).shown.len(),
            item.statements.len(),
            "{case}"
        );
    }
}

#[test]
fn every_state_keeps_a_way_in() {
    for (case, item) in samples(&[45]).filter(|(case, _)| !case.starts_with("chart")) {
        let picture = Picture::of(&item);
        for node in &item.nodes {
            let mut ways_in = picture.shown.iter().filter(|arrow| arrow.to == node.name);
            assert!(
                ways_in.any(|arrow| arrow.from != node.name),
                "{case}: {}",
                node.name
            );
        }
    }
}

#[test]
fn a_long_chain_is_folded_and_a_short_one_is_not() {
    let size = |length| Picture::of(&chain(length, &mut Rng::with_seed(1))).frames[""].far;
    let [width, height] = size(40);
    assert!(width < 1800.0 && height < 1300.0, "{width} × {height}");
    assert!(size(4)[1] < 200.0);
}

#[test]
fn cards_stay_where_they_were_put_and_a_new_one_finds_room() {
    let item = chain(4, &mut Rng::with_seed(1));
    let name = |node: usize| item.nodes[node].name.clone();
    let places = [
        ("@start".to_owned(), [0, 0]),
        (name(0), [500, 300]),
        (name(1), [100, -200]),
        (name(3), [334, -200]),
    ];
    let picture = Picture::with(
        &item,
        &Options {
            places: places.clone().into(),
            ..Options::default()
        },
    );
    let origin = picture.frames["@start"].near;
    for (id, place) in places {
        let near = picture.frames[&id].near;
        assert_eq!(
            [near[0] - origin[0], near[1] - origin[1]],
            place.map(f64::from),
            "{id}"
        );
    }
    assert_cards_are_apart("placed", &picture);
}

#[test]
fn an_abandoned_layout_stops() {
    let (item, options, asked) = (
        tangle(200, &mut Rng::with_seed(1)),
        Options::default(),
        Cell::new(0),
    );
    let is_abandoned = || asked.replace(asked.get() + 1) == 10;
    assert!(Scene::new(&item, &options, &is_abandoned).is_none());
    assert_eq!(asked.get(), 11);
}
