//! The room that text takes. It is drawn in a monospaced font, so counting is enough.

use crate::geometry::times;

/// The width of a character, as a share of the font's size.
const ADVANCE: f64 = 0.605;

/// The font sizes of `page/drawing.css`.
pub const TITLE_SIZE: f64 = 13.0;
pub const ROW_SIZE: f64 = 11.0;

/// The sizes of a name and of the line below it, when the page is zoomed out.
pub const FAR_TITLE_SIZE: f64 = 26.0;
pub const FAR_NOTE_SIZE: f64 = 19.0;

/// East Asian scripts and emoji take two cells.
fn cells(character: char) -> usize {
    if character < '\u{2e80}' { 1 } else { 2 }
}

pub fn width(text: &str, size: f64) -> f64 {
    (times(text.chars().map(cells).sum()) * size * ADVANCE).ceil()
}

/// The text on one line, cut to fit in `room`.
pub fn clip(text: &str, size: f64, room: f64) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if width(&line, size) <= room {
        return line;
    }
    let mut used = 1;
    let kept = line.chars().take_while(|&character| {
        used += cells(character);
        times(used) * size * ADVANCE <= room
    });
    kept.chain(['…']).collect()
}
