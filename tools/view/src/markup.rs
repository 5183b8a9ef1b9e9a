//! Writes cards and arrows as SVG. `page/drawing.css` styles it, and the page finds things in it
//! by their `data-` attributes.

use crate::arrows::Arrow;
use crate::card::{Card, NOTE_HEIGHT, PADDING, ROW_GAP, ROW_HEIGHT, Role, Row, TITLE_HEIGHT};
use crate::geometry::{Rect, times};
use crate::text::{self, FAR_NOTE_SIZE, FAR_TITLE_SIZE, ROW_SIZE, TITLE_SIZE};
use std::fmt::{self, Display, Write};

/// Displays as text in an element or an attribute. What XML cannot hold is replaced.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plain = 0;
        for (at, character) in self.0.char_indices() {
            let replacement = match character {
                '&' => "&amp;",
                '<' => "&lt;",
                '>' => "&gt;",
                '"' => "&quot;",
                '\t' | '\n' | '\r' => " ",
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}",
                _ => continue,
            };
            f.write_str(&self.0[plain..at])?;
            f.write_str(replacement)?;
            plain = at + character.len_utf8();
        }
        f.write_str(&self.0[plain..])
    }
}

/// Displays as a whole number of pixels.
struct Px(f64);

impl Display for Px {
    #[expect(clippy::cast_possible_truncation, reason = "whole pixels are wanted")]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.round() as i64).fmt(f)
    }
}

pub struct Markup<'a> {
    pub cards: &'a [Card],
    pub arrows: &'a [Arrow],
    /// Whether to add what only the page uses: large names, buttons and hidden arrows.
    pub is_live: bool,
}

impl Markup<'_> {
    /// Containers are at the back, and arrows pass behind the other cards.
    pub fn write(&self, out: &mut String) -> fmt::Result {
        let mut pills_to = vec![0; self.cards.len()];
        for (index, card) in self.cards.iter().enumerate() {
            for (row, target) in card.rows.iter().map(|row| row.target).enumerate() {
                if let Some(target) = target.filter(|_| self.shown(index, row).is_none()) {
                    pills_to[target] += 1;
                }
            }
        }
        let drawn = 1..self.cards.len();
        let (containers, leaves): (Vec<_>, Vec<_>) =
            drawn.partition(|&card| self.cards[card].is_container());
        for card in containers {
            self.card(out, card, pills_to[card])?;
        }
        for arrow in self
            .arrows
            .iter()
            .filter(|arrow| arrow.is_shown || self.is_live)
        {
            self.arrow(out, arrow)?;
        }
        leaves
            .into_iter()
            .try_for_each(|card| self.card(out, card, pills_to[card]))
    }

    fn shown(&self, card: usize, row: usize) -> Option<&Arrow> {
        let place = self
            .arrows
            .binary_search_by_key(&(card, row), |arrow| (arrow.card, arrow.row));
        Some(&self.arrows[place.ok()?]).filter(|arrow| arrow.is_shown)
    }

    fn ends(&self, out: &mut String, card: &Card, row: &Row) -> fmt::Result {
        let attributes = [
            ("from", Some(&card.id)),
            ("to", row.target.map(|target| &self.cards[target].id)),
            ("statement", row.statement.as_ref()),
            ("port", row.port.as_ref()),
        ];
        for (name, value) in attributes {
            if let Some(value) = value {
                write!(out, r#" data-{name}="{}""#, Escaped(value))?;
            }
        }
        Ok(())
    }

    fn arrow(&self, out: &mut String, arrow: &Arrow) -> fmt::Result {
        let card = &self.cards[arrow.card];
        let row = &card.rows[arrow.row];
        let hidden = if arrow.is_shown { "" } else { " hidden" };
        write!(out, r#"<g class="arrow {}{hidden}""#, row.arrow_kind)?;
        self.ends(out, card, row)?;
        let (line, head) = (arrow.way.line(), arrow.way.head());
        write!(
            out,
            r#"><path class="line" d="{line}"/><path class="head" d="{head}"/>"#
        )?;
        if self.is_live {
            write!(out, r#"<path class="reach" d="{line}"/>"#)?;
        }
        out.write_str("</g>\n")
    }

    fn card(&self, out: &mut String, index: usize, pills_in: usize) -> fmt::Result {
        let card = &self.cards[index];
        let Rect {
            x,
            y,
            width,
            height,
        } = card.rect;
        let is_region = card.is_container() && self.cards[card.parent].is_parallel;
        let classes = [
            (card.is_container(), " container"),
            (is_region, " region"),
            (card.role == Role::Dot, " dot"),
            (card.is_pool, " pool"),
        ];
        let classes: String = classes.iter().filter(|it| it.0).map(|it| it.1).collect();
        let (id, name) = (Escaped(&card.id), Escaped(&card.title));
        write!(
            out,
            r#"<g class="card {}{classes}" data-id="{id}" data-name="{name}""#,
            card.kind
        )?;
        write!(out, r#" transform="translate({} {})">"#, Px(x), Px(y))?;

        let radius = if matches!(card.role, Role::Dot | Role::Halt) {
            height / 2.0
        } else {
            6.0
        };
        let size = format!(
            r#"width="{}" height="{}" rx="{}""#,
            Px(width),
            Px(height),
            Px(radius)
        );
        if card.is_pool {
            write!(out, r#"<rect class="behind" x="5" y="-5" {size}/>"#)?;
        }
        write!(out, r#"<rect class="box" {size}/>"#)?;
        if card.is_container() && self.is_live {
            let height = card.header_size().1;
            strip(out, "header", (0.0, height / 2.0), (width, height))?;
        }
        if is_region {
            write!(out, r#"<path class="divider" d="M0,0H{}"/>"#, Px(width))?;
        }
        if card.role != Role::Dot {
            self.heading(out, card, pills_in)?;
            for row in 0..card.rows.len() {
                self.row(out, index, row)?;
            }
            if self.is_live {
                self.far_face(out, index)?;
            }
        }
        if card.nests && self.is_live {
            toggle(out, card)?;
        }
        out.write_str("</g>\n")
    }

    fn heading(&self, out: &mut String, card: &Card, pills_in: usize) -> fmt::Result {
        let width = card.rect.width;
        out.write_str(r#"<g class="near">"#)?;
        if card.role == Role::Halt {
            label(
                out,
                "title centred",
                (width / 2.0, card.entry()),
                &card.title,
            )?;
            return out.write_str("</g>");
        }
        let (room, aside) = if card.is_container() {
            let title = text::width(&card.heading(), TITLE_SIZE);
            (
                card.heading_width(),
                PADDING + title + crate::card::TIME_WIDTH,
            )
        } else {
            let (across, down) = (Px(width - 12.0), Px(TITLE_HEIGHT - 6.0));
            let d = format!("M1,6q0,-5 5,-5h{across}q5,0 5,5v{down}H1Z");
            write!(out, r#"<path class="band" d="{d}"/>"#)?;
            (width, width - PADDING - if card.nests { 20.0 } else { 0.0 })
        };
        label(out, "title", (PADDING, card.entry()), &card.heading())?;
        if pills_in > 0 {
            label(
                out,
                "ways-in",
                (aside, card.entry()),
                &format!("+{pills_in} in"),
            )?;
        }
        if self.is_live && card.role == Role::Node {
            label(out, "time", (aside, card.entry()), "")?;
        }
        for (line, note) in card.notes.iter().enumerate() {
            let y = TITLE_HEIGHT + 2.0 + (times(line) + 0.5) * NOTE_HEIGHT;
            label(
                out,
                "note",
                (PADDING, y),
                &text::clip(note, ROW_SIZE, room - 2.0 * PADDING),
            )?;
        }
        out.write_str("</g>")
    }

    fn row(&self, out: &mut String, index: usize, place: usize) -> fmt::Result {
        let card = &self.cards[index];
        let (row, arrow) = (&card.rows[place], self.shown(index, place));
        let (right, width, y) = (card.rect.width, card.rows_width(), card.row_middle(place));
        let has_pill = row.target.is_some() && arrow.is_none();
        write!(out, r#"<g class="row {}""#, row.kind)?;
        self.ends(out, card, row)?;
        write!(
            out,
            r#"><title>{}</title><g class="near">"#,
            Escaped(&row.text)
        )?;
        strip(
            out,
            "strip",
            (right - width + 1.0, y),
            (width - 2.0, ROW_HEIGHT),
        )?;

        let outcome = text::width(&row.outcome, ROW_SIZE);
        let room = width - 2.0 * PADDING - ROW_GAP - outcome;
        let trigger = text::clip(&row.trigger, ROW_SIZE, room);
        label(out, "trigger", (right - width + PADDING, y), &trigger)?;
        if has_pill {
            strip(
                out,
                "pill",
                (right - PADDING - outcome - 4.0, y),
                (outcome + 8.0, ROW_HEIGHT - 4.0),
            )?;
        }
        let class = if row.target.is_some() {
            "target"
        } else {
            "target none"
        };
        label(out, class, (right - PADDING, y), &row.outcome)?;
        out.write_str("</g>")?;
        if arrow.is_some() || row.port.is_some() {
            let x = arrow.map_or(right, |arrow| arrow.way.tail().x - card.rect.x);
            let radius = if row.port.is_some() { 4 } else { 3 };
            write!(
                out,
                r#"<circle class="port" cx="{}" cy="{}" r="{radius}"/>"#,
                Px(x),
                Px(y)
            )?;
        }
        out.write_str("</g>")
    }

    /// What stands for the rows when they are too small to read: a large name, and where pills lead.
    fn far_face(&self, out: &mut String, index: usize) -> fmt::Result {
        let card = &self.cards[index];
        let Rect { width, height, .. } = card.rect;
        let mut targets = Vec::new();
        for (place, row) in card.rows.iter().enumerate() {
            let target = row.target.filter(|_| self.shown(index, place).is_none());
            let name = target.map(|target| self.cards[target].title.as_str());
            targets.extend(name.filter(|name| !targets.contains(name)));
        }
        let onwards = onwards(&targets, card.rows_width() - PADDING);
        out.write_str(r#"<g class="far">"#)?;
        if card.role == Role::Node && !card.is_container() {
            label(out, "age", (2.0, -12.0), "")?;
        }
        let (x, y, size) = if card.is_container() {
            label(out, "onwards end", (width - PADDING, 18.0), &onwards)?;
            (PADDING, 18.0, FAR_TITLE_SIZE)
        } else {
            let lift = if targets.is_empty() { 0.0 } else { 11.0 };
            label(
                out,
                "onwards centred",
                (width / 2.0, height / 2.0 + 14.0),
                &onwards,
            )?;
            let share = (width - PADDING) / text::width(&card.title, FAR_TITLE_SIZE);
            (
                width / 2.0,
                height / 2.0 - lift,
                (FAR_TITLE_SIZE * share.min(1.0)).floor(),
            )
        };
        let centred = if card.is_container() { "" } else { " centred" };
        write!(
            out,
            r#"<text class="name{centred}" x="{}" y="{}" font-size="{}">"#,
            Px(x),
            Px(y),
            Px(size)
        )?;
        write!(out, "{}</text></g>", Escaped(&card.heading()))
    }
}

/// As many of the names as fit, and a count of the rest.
fn onwards(targets: &[&str], room: f64) -> String {
    let line = |count: usize| match targets.len() - count {
        0 => format!("→ {}", targets.join(", ")),
        rest => format!("→ {} +{rest}", targets[..count].join(", ")),
    };
    let mut lines = (2..=targets.len().min(4)).rev().map(line);
    let fitting = lines.find(|line| text::width(line, FAR_NOTE_SIZE) <= room);
    let shortest = || (!targets.is_empty()).then(|| text::clip(&line(1), FAR_NOTE_SIZE, room));
    fitting.or_else(shortest).unwrap_or_default()
}

fn label(out: &mut String, class: &str, (x, y): (f64, f64), text: &str) -> fmt::Result {
    write!(
        out,
        r#"<text class="{class}" x="{}" y="{}">{}</text>"#,
        Px(x),
        Px(y),
        Escaped(text)
    )
}

/// A rectangle, by the middle of its left side.
fn strip(
    out: &mut String,
    class: &str,
    (x, y): (f64, f64),
    (width, height): (f64, f64),
) -> fmt::Result {
    write!(
        out,
        r#"<rect class="{class}" x="{}" y="{}""#,
        Px(x),
        Px(y - height / 2.0)
    )?;
    let radius = if class == "pill" { height / 2.0 } else { 0.0 };
    write!(
        out,
        r#" width="{}" height="{}" rx="{}"/>"#,
        Px(width),
        Px(height),
        Px(radius)
    )
}

/// The button that opens or closes a nested item.
fn toggle(out: &mut String, card: &Card) -> fmt::Result {
    let (verb, upright) = if card.is_container() {
        ("Close", "")
    } else {
        ("Open", "M0,-4V4")
    };
    let (name, x) = (Escaped(&card.title), Px(card.rect.width - 18.0));
    write!(
        out,
        r#"<g class="toggle" role="button" tabindex="0" aria-label="{verb} {name}""#
    )?;
    write!(
        out,
        r#" transform="translate({x} 0)"><circle r="9"/><path d="M-4,0H4{upright}"/></g>"#
    )
}
