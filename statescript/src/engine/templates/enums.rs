//! The impls of the small types around an item: its state enum, its jump enum and its `states()`.

/// The standard traits but `PartialEq`, which is derived so that constants can be patterns.
///
/// `variants` are the variants' names, with a space between them. An enum with none gives `arms: {}`
/// instead. It has no constants, so it gets `PartialEq` too, and bodies that cost less to check.
#[doc(hidden)]
#[macro_export]
macro_rules! __unit_enum {
    ($name:ident, $(variants: $variants:literal)? $(arms: $arms:tt)?) => {
        impl ::core::marker::Copy for $name {}

        impl ::core::cmp::Eq for $name {}

        #[automatically_derived]
        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        $(
            #[automatically_derived]
            impl ::core::cmp::PartialEq for $name {
                #[inline]
                fn eq(&self, _: &Self) -> bool {
                    true
                }
            }

            #[automatically_derived]
            impl ::core::hash::Hash for $name {
                #[inline]
                fn hash<__H: ::core::hash::Hasher>(&self, _: &mut __H) {}
            }

            #[automatically_derived]
            impl ::core::fmt::Debug for $name {
                #[inline]
                fn fmt(&self, _: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    match *self $arms
                }
            }
        )?

        $(
            #[automatically_derived]
            impl ::core::hash::Hash for $name {
                #[inline]
                fn hash<__H: ::core::hash::Hasher>(&self, __hasher: &mut __H) {
                    __H::write_isize(__hasher, *self as isize)
                }
            }

            #[automatically_derived]
            impl ::core::fmt::Debug for $name {
                #[inline]
                fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __rt::pad_word(__f, $variants, *self as usize)
                }
            }
        )?
    };
}

/// What `states()` wraps an item in. Its accessors are the item's own, so the type must be too.
#[doc(hidden)]
#[macro_export]
macro_rules! __states_wrapper {
    ($name:ident) => {
        #[doc(hidden)]
        pub struct $name<__I>(__I);

        impl<__I> ::core::marker::Copy for $name<&__I> {}

        #[automatically_derived]
        impl<__I> ::core::clone::Clone for $name<&__I> {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
    };
}

/// What every state enum has, and then what is its `own`.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_enum {
    ($name:ident, $count:literal, [$($variant:ident = $text:literal),*], { $($own:tt)* }) => {
        impl $name {
            /// Every state, in declaration order.
            pub const ALL: [Self; $count] = [$(Self::$variant),*];
            const __NAMES: &'static [&'static str] = &[$($text),*];

            /// The state's name, as it was declared.
            #[inline]
            #[must_use]
            pub const fn name(self) -> &'static str {
                __rt::name_at(Self::__NAMES, self as usize)
            }

            $($own)*
        }

        #[automatically_derived]
        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __f.pad(Self::name(*self))
            }
        }
    };
}

/// rustc checks this call sooner than an index.
#[inline(always)]
#[must_use]
pub const fn name_at(names: &[&'static str], index: usize) -> &'static str {
    names[index]
}

/// Writes the word with this index among `words`.
pub fn pad_word(f: &mut core::fmt::Formatter<'_>, words: &str, index: usize) -> core::fmt::Result {
    f.pad(words.split(' ').nth(index).unwrap_or_default())
}

/// An iterator over the active states of a graph, in declaration order.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct ActiveAmong<'a, G, S> {
    graph: &'a G,
    states: core::slice::Iter<'a, S>,
    is_active: fn(&G, S) -> bool,
}

impl<'a, G, S> ActiveAmong<'a, G, S> {
    #[inline]
    pub fn new<const N: usize>(
        graph: &'a G,
        states: &'a [S; N],
        is_active: fn(&G, S) -> bool,
    ) -> Self {
        Self {
            graph,
            states: states.iter(),
            is_active,
        }
    }
}

impl<G, S: Copy> Iterator for ActiveAmong<'_, G, S> {
    type Item = S;

    #[inline]
    fn next(&mut self) -> Option<S> {
        let mut rest = self.states.by_ref().copied();
        rest.find(|&state| (self.is_active)(self.graph, state))
    }
}
