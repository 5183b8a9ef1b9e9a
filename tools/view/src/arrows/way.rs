//! The line of an arrow, as SVG paths.

use crate::geometry::{Point, point};

const HEAD_LENGTH: f64 = 8.0;
const HEAD_HALF_WIDTH: f64 = 4.0;
const CORNER_RADIUS: f64 = 10.0;

pub enum Way {
    /// Level from `tail` to the first of these points, and then a Bézier curve through the rest.
    Curve { tail: Point, bezier: [Point; 4] },
    /// Level and upright lines, with rounded corners.
    Corners(Vec<Point>),
}

impl Way {
    pub fn tail(&self) -> Point {
        match self {
            Self::Curve { tail, .. } => *tail,
            Self::Corners(points) => points[0],
        }
    }

    /// The tip, and a point that the arrow comes from.
    fn tip(&self) -> (Point, Point) {
        let points = match self {
            Self::Curve { bezier, .. } => &bezier[..],
            Self::Corners(points) => points,
        };
        (points[points.len() - 1], points[points.len() - 2])
    }

    /// How far apart its ends are.
    pub fn reach(&self) -> f64 {
        self.tail().distance(self.tip().0)
    }

    /// Where the line meets the arrowhead.
    fn neck(&self) -> Point {
        let (tip, before) = self.tip();
        tip.towards(before, HEAD_LENGTH)
    }

    pub fn line(&self) -> String {
        let middle = match self {
            Self::Curve {
                bezier: [start, first, second, _],
                ..
            } => {
                format!("L{}C{} {} ", pair(*start), pair(*first), pair(*second))
            }
            Self::Corners(points) => points
                .windows(3)
                .map(corner)
                .chain(["L".to_owned()])
                .collect(),
        };
        format!("M{}{middle}{}", pair(self.tail()), pair(self.neck()))
    }

    pub fn head(&self) -> String {
        let ((tip, _), neck) = (self.tip(), self.neck());
        let share = HEAD_HALF_WIDTH / HEAD_LENGTH;
        let (dx, dy) = ((tip.y - neck.y) * share, (neck.x - tip.x) * share);
        let [left, right] =
            [1.0, -1.0].map(|side| pair(point(neck.x + side * dx, neck.y + side * dy)));
        format!("M{}L{left} {right}Z", pair(tip))
    }

    /// Points along it, so close that the box between two stands for the line.
    pub fn samples(&self) -> Vec<Point> {
        const PIECES: u32 = 20;
        let (tail, [a, b, c, _]) = match self {
            Self::Curve { tail, bezier } => (*tail, bezier),
            Self::Corners(points) => return points.clone(),
        };
        let neck = self.neck();
        let at = |piece: u32| {
            let t = f64::from(piece) / f64::from(PIECES);
            let u = 1.0 - t;
            let (wa, wb, wc, wd) = (u * u * u, 3.0 * u * u * t, 3.0 * u * t * t, t * t * t);
            point(
                wa * a.x + wb * b.x + wc * c.x + wd * neck.x,
                wa * a.y + wb * b.y + wc * c.y + wd * neck.y,
            )
        };
        [tail].into_iter().chain((0..=PIECES).map(at)).collect()
    }
}

fn corner(points: &[Point]) -> String {
    let (before, at, after) = (points[0], points[1], points[2]);
    let radius = CORNER_RADIUS.min(at.distance(before).min(at.distance(after)) / 2.0);
    let (start, end) = (at.towards(before, radius), at.towards(after, radius));
    format!("L{}Q{} {}", pair(start), pair(at), pair(end))
}

#[expect(clippy::cast_possible_truncation, reason = "whole pixels are wanted")]
fn pair(at: Point) -> String {
    format!("{},{}", at.x.round() as i64, at.y.round() as i64)
}
