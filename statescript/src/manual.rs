//! Compiles and runs the examples of the README and the manual, as doctests.

macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident = $path:literal;)*) => {$(
        $(#[$condition])*
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme = "README.md";
    tutorial = "docs/tutorial.md";
    graphs = "docs/graphs.md";
    machines = "docs/machines.md";
    statecharts = "docs/statecharts.md";
    states = "docs/states.md";
    time = "docs/time.md";
    #[cfg(feature = "serde")]
    saving = "docs/saving.md";
    #[cfg(feature = "alloc")]
    r#async = "docs/async.md";
    #[cfg(all(feature = "alloc", feature = "serde"))]
    recipes = "docs/recipes.md";
    #[cfg(feature = "alloc")]
    migrating = "docs/migrating.md";
    replication = "docs/replication.md";
    command_line = "docs/command-line.md";
    editor = "docs/editor.md";
    diagrams = "docs/diagrams.md";
    #[cfg(feature = "inspector")]
    inspector = "docs/inspector.md";
    tracing = "docs/tracing.md";
    performance = "docs/performance.md";
    errors = "docs/errors.md";
}
