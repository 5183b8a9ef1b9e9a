//! The pages, each of which is one file that loads nothing, and the style of the drawing.

const THEME: &str = include_str!("page/theme.css");
const DRAWING: &str = include_str!("page/drawing.css");

/// Joins the files that every page has, and its own, into one.
macro_rules! page {
    ($html:literal, [$($style:literal),*], [$($script:literal),*]) => {
        concat!(
            include_str!("page/head.html"),
            include_str!($html),
            "<style>",
            include_str!("page/theme.css"),
            include_str!("page/drawing.css"),
            include_str!("page/marks.css"),
            include_str!("page/panels.css"),
            $(include_str!($style),)*
            "</style><script>\"use strict\";",
            include_str!("page/dom.js"),
            include_str!("page/theme.js"),
            include_str!("page/keys.js"),
            include_str!("page/viewport.js"),
            include_str!("page/drawing.js"),
            include_str!("page/details.js"),
            include_str!("page/finder.js"),
            include_str!("page/board.js"),
            include_str!("page/live.js"),
            $(include_str!($script),)*
            "</script>",
        )
    };
}

/// The page that a game serves.
pub const INSPECTOR_PAGE: &str = page!(
    "page/inspector/index.html",
    ["page/inspector/panels.css"],
    [
        "page/inspector/history.js",
        "page/inspector/game.js",
        "page/inspector/instances.js",
        "page/inspector/timeline.js",
        "page/inspector/toolbar.js",
        "page/inspector/app.js"
    ]
);

/// The page that `cargo statescript edit` serves.
pub const EDITOR_PAGE: &str = page!(
    "page/editor/index.html",
    ["page/editor/panels.css", "page/editor/handles.css"],
    [
        "page/editor/tool.js",
        "page/editor/picker.js",
        "page/editor/unsaved.js",
        "page/editor/draft.js",
        "page/editor/commands.js",
        "page/editor/handles.js",
        "page/editor/gestures.js",
        "page/editor/fields.js",
        "page/editor/form.js",
        "page/editor/source.js",
        "page/editor/watcher.js",
        "page/editor/app.js"
    ]
);

/// The pages' content security policy: each may talk to its own server, and load nothing.
pub const PAGE_POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; \
    style-src 'unsafe-inline'; connect-src 'self'; img-src data:; frame-ancestors 'none'";

/// The drawing's style with the light theme written out, as few programs but browsers know `var`.
pub fn light_style() -> String {
    let variables = THEME.lines().filter_map(|line| {
        let (name, value) = line.trim().strip_suffix(';')?.split_once(": ")?;
        let light = value
            .strip_prefix("light-dark(")
            .and_then(|both| both.split(',').next());
        Some((format!("var({name})"), light.unwrap_or(value)))
    });
    let rules = DRAWING.lines().filter(|line| line.ends_with('}'));
    let rules: String = rules.flat_map(|rule| [rule, "\n"]).collect();
    variables.fold(rules, |style, (name, value)| style.replace(&name, value))
}
