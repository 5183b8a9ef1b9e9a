//! A drawing as plain shapes.

use serde_json::Value;
use statescript_view::{Item, Options, Scene};
use std::collections::BTreeMap;

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub near: Point,
    pub far: Point,
}

impl Frame {
    pub fn has(self, point: Point) -> bool {
        (0..2).all(|axis| self.near[axis] + 1.5 < point[axis] && point[axis] < self.far[axis] - 1.5)
    }

    pub fn holds(self, other: Self) -> bool {
        (0..2).all(|axis| self.near[axis] <= other.near[axis] && other.far[axis] <= self.far[axis])
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.near[axis] < other.far[axis] && other.near[axis] < self.far[axis])
    }
}

#[derive(Debug)]
pub struct Arrow {
    pub from: String,
    pub to: String,
    pub points: Vec<Point>,
}

pub struct Picture {
    pub json: Value,
    /// By id, with the whole under the empty one.
    pub frames: BTreeMap<String, Frame>,
    pub shown: Vec<Arrow>,
    pub pills: usize,
    pub rows_with_target: usize,
}

impl Picture {
    pub fn of(item: &Item) -> Self {
        Self::with(
            item,
            &Options {
                opens_all: true,
                ..Options::default()
            },
        )
    }

    pub fn with(item: &Item, options: &Options) -> Self {
        let json = Scene::new(item, options, &|| false).unwrap().to_json();
        let frame = |value: &Value| {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| value[key].as_f64().unwrap_or(0.0));
            Frame {
                near: [x, y],
                far: [x + width, y + height],
            }
        };
        let frames = json["frames"].as_object().unwrap().iter();
        let mut frames: BTreeMap<_, _> = frames
            .map(|(id, value)| (id.clone(), frame(value)))
            .collect();
        frames.insert(String::new(), frame(&json));

        let file = format!("<svg>{}</svg>", json["markup"].as_str().unwrap());
        let document = roxmltree::Document::parse(&file).unwrap();
        let of_class = |class: &'static str| {
            document.descendants().filter(move |node| {
                let classes = node.attribute("class").unwrap_or_default();
                classes.split(' ').any(|it| it == class) && !classes.ends_with("hidden")
            })
        };
        let shown = of_class("arrow").map(|arrow| Arrow {
            from: arrow.attribute("data-from").unwrap().to_owned(),
            to: arrow.attribute("data-to").unwrap().to_owned(),
            points: trace(arrow.first_element_child().unwrap().attribute("d").unwrap()),
        });
        Self {
            shown: shown.collect(),
            pills: of_class("pill").count(),
            rows_with_target: of_class("row")
                .filter(|row| row.has_attribute("data-to"))
                .count(),
            json,
            frames,
        }
    }

    pub fn parent(&self, id: &str) -> Option<&str> {
        self.json["frames"][id]["parent"].as_str()
    }

    pub fn is_inside(&self, id: &str, outer: &str) -> bool {
        self.parent(id)
            .is_some_and(|parent| parent == outer || self.is_inside(parent, outer))
    }
}

/// Points along a path of lines and Bézier curves.
fn trace(path: &str) -> Vec<Point> {
    let mut points = Vec::new();
    for command in path.split(['M', 'L', 'Q', 'C']).skip(1) {
        let pairs = command.split(' ').map(|pair| pair.split_once(',').unwrap());
        let pairs = pairs.map(|pair| <[_; 2]>::from(pair).map(|it| it.parse().unwrap()));
        let controls: Vec<Point> = points.last().copied().into_iter().chain(pairs).collect();
        points.extend((1..=24).map(|step| blend(controls.clone(), f64::from(step) / 24.0)));
    }
    points
}

fn blend(mut controls: Vec<Point>, share: f64) -> Point {
    for length in (1..controls.len()).rev() {
        for at in 0..length {
            let (a, b) = (controls[at], controls[at + 1]);
            controls[at] = [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share);
        }
    }
    controls[0]
}
