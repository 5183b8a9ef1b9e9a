use super::arrows;
use super::geometry::{Flow, Point, Rect, point};
use super::layout::{Layout, Link};
use std::prelude::rust_2024::*;

fn apart(a: Rect, b: Rect) -> bool {
    let before =
        |a: Rect, b: Rect| a.far().along <= b.near().along || a.far().across <= b.near().across;
    before(a, b) || before(b, a)
}

fn check_random_item(dice: &mut fastrand::Rng, box_count: usize, link_count: usize) {
    let size = |dice: &mut fastrand::Rng| point(dice.u8(28..).into(), dice.u8(28..).into());
    let sizes: Vec<_> = (0..box_count).map(|_| size(dice)).collect();
    let link = |_| {
        let from = dice.usize(..box_count);
        Link {
            from,
            to: (from + dice.usize(1..box_count)) % box_count,
            label_size: if dice.bool() {
                size(dice)
            } else {
                Point::default()
            },
        }
    };
    let links: Vec<_> = (0..link_count).map(link).collect();
    let ports: Vec<_> = links.iter().map(|_| dice.bool().then_some(20.0)).collect();

    let layout = Layout::new(&sizes, &links);
    for (index, &rect) in layout.boxes.iter().enumerate() {
        assert!(
            layout.boxes[..index]
                .iter()
                .all(|&other| apart(rect, other))
        );
    }
    let paths = arrows::paths(&layout, &links, &ports, Flow::Rightward);
    assert_eq!(paths.len(), link_count);
    for path in paths {
        let is_number = |word: &str| word.parse().is_ok_and(f64::is_finite);
        let mut words = path
            .split(['M', 'L', 'C', ' '])
            .filter(|word| !word.is_empty());
        assert!(path.starts_with('M') && words.all(is_number), "{path}");
    }
}

#[test]
fn any_small_item_is_laid_out() {
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let (box_count, link_count) = (dice.usize(2..9), dice.usize(..14));
        check_random_item(&mut dice, box_count, link_count);
    }
}

#[test]
fn an_item_too_dense_for_layers_is_laid_out() {
    check_random_item(&mut fastrand::Rng::with_seed(2), 100, 2000);
}
