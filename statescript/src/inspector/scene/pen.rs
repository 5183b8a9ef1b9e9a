//! Writes an SVG path.

use super::geometry::{Flow, Point, point};
use std::format;
use std::prelude::rust_2024::*;

pub struct Pen {
    flow: Flow,
    pub at: Point,
    pub path: String,
}

impl Pen {
    pub fn new(flow: Flow) -> Self {
        Self {
            flow,
            at: Point::default(),
            path: String::new(),
        }
    }

    pub fn move_to(&mut self, end: Point) {
        self.command('M', &[end]);
    }

    pub fn line_to(&mut self, end: Point) {
        // A line of no length has no direction for the arrowhead to take.
        if (end.along - self.at.along).abs() > 0.5 {
            self.command('L', &[end]);
        }
    }

    /// An S that starts and ends in the direction of flow.
    pub fn curve_to(&mut self, end: Point) {
        let middle = self.at.along.midpoint(end.along);
        let controls = [self.at, end].map(|end| point(middle, end.across));
        self.bezier_to(controls, end);
    }

    pub fn bezier_to(&mut self, [first, second]: [Point; 2], end: Point) {
        self.command('C', &[first, second, end]);
    }

    fn command(&mut self, letter: char, points: &[Point]) {
        self.path.push(letter);
        for &point in points {
            let (x, y) = self.flow.xy(point);
            self.path += &format!("{x:.1} {y:.1} ");
            self.at = point;
        }
    }
}
