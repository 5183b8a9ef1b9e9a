//! An item laid out, and the forms that it is handed on in.

use crate::arrows::{self, Arrow};
use crate::card::{Card, ROOT, lineage};
use crate::geometry::{Rect, point};
use crate::markup::{Escaped, Markup};
use crate::{Item, deck, details, layout, page};
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// What the user has chosen about a drawing.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The paths of the states whose nested items are drawn in place, such as `combat.cast`.
    pub open: BTreeSet<String>,
    pub opens_all: bool,
    /// Where the outermost item's cards are among their siblings, by name. A card that is no node
    /// goes by `@start`, `@any`, `@jumps` or `@halt`, after the name of its block.
    pub places: BTreeMap<String, [i32; 2]>,
}

impl Options {
    fn is_open(&self, id: &str) -> bool {
        self.opens_all || self.open.contains(id)
    }
}

/// An item's cards and arrows, each in its place.
pub struct Scene<'a> {
    item: &'a Item,
    options: &'a Options,
    cards: Vec<Card>,
    arrows: Vec<Arrow>,
}

impl<'a> Scene<'a> {
    /// Lays an item out, unless `is_abandoned`, which is asked now and then, says that nobody waits.
    pub fn new(
        item: &'a Item,
        options: &'a Options,
        is_abandoned: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let mut cards = deck::deal(item, &|id| options.is_open(id));
        for card in 1..cards.len() {
            if !lineage(&cards, card)
                .skip(1)
                .any(|outer| cards[outer].nests)
            {
                let name = cards[card].id.rsplit('.').next();
                let place = name.and_then(|name| options.places.get(name));
                cards[card].given_place = place.map(|&[x, y]| point(x.into(), y.into()));
            }
        }
        layout::arrange(&mut cards);
        let arrows = arrows::route(&cards, is_abandoned)?;
        Some(Self {
            item,
            options,
            cards,
            arrows,
        })
    }

    fn markup(&self, is_live: bool) -> String {
        let (cards, arrows, mut out) = (&self.cards, &self.arrows, String::new());
        // Writing to a string cannot fail.
        _ = Markup {
            cards,
            arrows,
            is_live,
        }
        .write(&mut out);
        out
    }

    /// What the page draws: a `Scene` of `page/types.d.ts`.
    #[must_use]
    pub fn to_json(&self) -> Value {
        let frame = |card: &Card| {
            let Rect {
                x,
                y,
                width,
                height,
            } = card.rect;
            let parent = &self.cards[card.parent].id;
            let place = [card.place.x, card.place.y];
            let frame = json!({ "x": x, "y": y, "width": width, "height": height, "parent": parent, "place": place });
            (card.id.clone(), frame)
        };
        let mut ids = Vec::new();
        details::all_ids(self.item, "", &mut ids);
        let Rect { width, height, .. } = self.cards[ROOT].rect;
        let mut scene = json!({ "width": width, "height": height, "ids": ids });
        scene["markup"] = self.markup(true).into();
        scene["frames"] = self
            .cards
            .iter()
            .skip(1)
            .map(frame)
            .collect::<Map<_, _>>()
            .into();
        scene["details"] = details::of_all(self.item, &|id| self.options.is_open(id)).into();
        scene
    }

    /// An SVG file that needs nothing else.
    #[must_use]
    pub fn to_svg(&self) -> String {
        let Rect { width, height, .. } = self.cards[ROOT].rect;
        let size = format!(r#"width="{width}" height="{height}""#);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"drawing\" {size} viewBox=\"0 0 {width} {height}\">\n\
             <title>{}</title>\n<style>\n{}</style>\n<rect class=\"paper\" {size}/>\n{}</svg>\n",
            Escaped(&self.item.name),
            page::light_style(),
            self.markup(false),
        )
    }
}

/// An item as an SVG file that needs nothing else, with every nested item open.
#[must_use]
pub fn svg(item: &Item) -> String {
    let options = Options {
        opens_all: true,
        ..Options::default()
    };
    let scene = Scene::new(item, &options, &|| false);
    scene.map(|scene| scene.to_svg()).unwrap_or_default()
}
