//! Lets generated code ask whether this crate has the feature `serde`.

/// Expands to the first group with the feature, and to the second without it.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ({ $($with:tt)* } else $without:tt) => { $($with)* };
}

/// Expands to the first group with the feature, and to the second without it.
///
/// ```compile_fail
/// statescript::graph! {
///     #[graph(serde)]
///     machine Door(world: &mut ()) { state shut; start -> shut; }
/// }
/// ```
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ($with:tt else { $($without:tt)* }) => { $($without)* };
}
