//! An arrow that is one curve.

use super::span::{Side, Span, is_clear};
use super::way::Way;
use crate::geometry::{Rect, point};

/// How far a curve that comes back to the side that it left swings out.
const SWING: f64 = 34.0;

/// The width of a bend that is put off until just before its target.
const LATE_BEND: f64 = 48.0;

/// The most direct curve, whatever it crosses.
pub fn plain(span: &Span<'_>) -> Way {
    curve(span, f64::MAX)
}

/// A curve whose ends are at most `limit` apart, if there is one that crosses no card.
pub fn clear(span: &Span<'_>, limit: f64) -> Option<Way> {
    if plain(span).reach() > limit {
        return None;
    }
    let bends = [f64::MAX, LATE_BEND].into_iter();
    bends.map(|bend| curve(span, bend)).find(|way| {
        let samples = way.samples();
        let area = Rect::between(samples[0], samples[samples.len() - 1]);
        is_clear(&samples, &span.obstacles(&area.grown(SWING + 4.0)))
    })
}

/// `bend` is the most width that it may take to change its height.
fn curve(span: &Span<'_>, bend: f64) -> Way {
    let leftwards = span.tail(Side::Left).filter(|_| span.is_backward());
    let tail = leftwards.or(span.tail(Side::Right)).unwrap_or_default();
    let head = span.head(if span.is_forward() {
        Side::Left
    } else {
        Side::Right
    });
    let (start, turn) = if span.is_forward() || leftwards.is_some() {
        let start = point(head.x - (head.x - tail.x).clamp(-bend, bend), tail.y);
        (start, start.x + (head.x - start.x) * 0.45)
    } else {
        (tail, tail.x.max(head.x) + SWING)
    };
    let bezier = [start, point(turn, start.y), point(turn, head.y), head];
    Way::Curve { tail, bezier }
}
