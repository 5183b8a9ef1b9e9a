//! The storage of a pool: its instances side by side, oldest first.

use super::activation::Activation;
use super::room::Room;
use super::seen::Seen;
use crate::State;
use crate::engine::{Message, Walker};
use core::fmt;
use core::hash::{Hash, Hasher};

/// The most instances that a pool can have.
const MAX_CAPACITY: usize = u16::MAX as usize;

/// Up to `N` instances of the type `S`.
pub struct Pool<S: State, const N: usize> {
    rooms: [S::Room; N],
    count: Count,
}

#[derive(Clone, Copy)]
struct Count {
    all: u16,
    /// The newest, which started in this pass and so get no turn in it.
    new: u16,
}

impl<S: State<Room: Clone>, const N: usize> Clone for Pool<S, N> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            rooms: self.rooms.clone(),
            count: self.count,
        }
    }
}

impl<S: State<Room: Copy>, const N: usize> Copy for Pool<S, N> {}

/// Fails the constant that calls it, unless the pool `name` can have this capacity.
#[track_caller]
pub const fn check_capacity<const N: usize>(name: &'static str) {
    if N == 0 || N > MAX_CAPACITY {
        Message::new()
            .text("the pool ")
            .code(name)
            .text(" has room for ")
            .number(N)
            .text(" instances")
            .help()
            .text("give it room for 1 to ")
            .number(MAX_CAPACITY)
            .fail();
    }
}

impl<S: State, const N: usize> Pool<S, N> {
    pub const VACANT: Self = Self {
        rooms: [const { <S::Room as Room<S>>::VACANT }; N],
        count: Count { all: 0, new: 0 },
    };

    #[inline(always)]
    #[must_use]
    #[allow(clippy::len_without_is_empty)]
    pub const fn len(&self) -> usize {
        let len = self.count.all as usize;
        // This spares each use a check of its bounds.
        if len < N { len } else { N }
    }

    #[inline(always)]
    pub const fn room(&mut self, instance: usize) -> &mut S::Room {
        &mut self.rooms[instance]
    }

    #[inline(always)]
    pub const fn instances(&mut self) -> Instances<'_, S> {
        Instances {
            rooms: &mut self.rooms,
            count: &mut self.count,
        }
    }

    /// Puts a value in the first free room. It is an instance once it has been admitted.
    #[inline]
    pub fn fill(&mut self, value: S) {
        self.rooms[self.len()].fill(value);
    }

    /// Adds an instance that was saved, and returns whether there was room.
    pub fn push(&mut self, activation: Activation<S>) -> bool {
        let Some(room) = self.rooms.get_mut(usize::from(self.count.all)) else {
            return false;
        };
        room.fill(activation.value).clock = activation.clock;
        self.count.all += 1;
        true
    }

    #[inline]
    pub const fn end_pass(&mut self) {
        self.count.new = 0;
    }

    #[inline]
    fn activations(&self) -> impl ExactSizeIterator<Item = &Activation<S>> {
        let rooms = self.rooms[..self.len()].iter();
        rooms.map(|room| room.get().expect("an instance has a value"))
    }

    #[inline]
    pub fn views(&self, lag: u64) -> impl ExactSizeIterator<Item = S::View<'_>> {
        (self.activations()).map(move |activation| activation.value.__view(lag))
    }

    #[inline]
    pub fn values_mut(&mut self) -> impl ExactSizeIterator<Item = &mut S> {
        let len = self.len();
        let rooms = self.rooms[..len].iter_mut();
        rooms.map(|room| &mut room.get_mut().expect("an instance has a value").value)
    }

    #[inline]
    pub fn catch_up(&mut self, lag: u64) {
        if S::LAZY {
            self.values_mut().for_each(|value| value.__catch_up(lag));
        }
    }

    #[inline]
    pub fn catch_up_all(&mut self, lag: u64) {
        self.catch_up(lag);
    }

    #[inline]
    pub fn lower_due(&self, due: &mut u64) {
        if S::LAZY {
            let dues = (self.activations()).map(|activation| activation.value.__due());
            *due = dues.fold(*due, u64::min);
        }
    }

    #[inline]
    pub fn seen(&self, instance: usize, lag: u64) -> Option<Seen<'_, S>> {
        let activation = self.rooms[..self.len()].get(instance)?.get()?;
        Some(Seen::new(activation, lag))
    }

    #[inline]
    #[must_use]
    pub const fn all_seen(&self, lag: u64) -> AllSeen<'_, S, N> {
        AllSeen {
            pool: self,
            lag,
            next: 0,
        }
    }

    #[inline]
    pub fn walk(&self, index: u16, tag: &'static str, walker: &mut impl Walker) {
        for activation in self.activations() {
            walker.state(index, tag);
            walker.inside(index, &activation.value);
        }
    }
}

/// A pool of any capacity, as a pass changes it.
pub struct Instances<'a, S: State> {
    rooms: &'a mut [S::Room],
    count: &'a mut Count,
}

impl<S: State> Instances<'_, S> {
    #[inline(always)]
    pub(super) const fn len(&self) -> usize {
        self.count.all as usize
    }

    /// How many of them the pass began with.
    #[inline]
    pub(super) const fn standing(&self) -> usize {
        (self.count.all - self.count.new) as usize
    }

    #[inline]
    pub(super) const fn is_full(&self) -> bool {
        self.len() >= self.rooms.len()
    }

    /// Gives a step to lazy instances and lowers `due`, unless one would be due. Returns whether it did.
    #[inline]
    pub(super) fn pass_time(self, nanos: u64, due: &mut u64) -> bool {
        let rooms = &mut self.rooms[..usize::from(self.count.all)];
        let dues = (rooms.iter().filter_map(Room::get)).map(|instance| instance.value.__due());
        let left = dues.fold(u64::MAX, u64::min);
        if left > nanos {
            let instances = rooms.iter_mut().filter_map(Room::get_mut);
            instances.for_each(|instance| instance.value.__catch_up(nanos));
            *due = (left - nanos).min(*due);
        }
        left > nanos
    }

    /// Counts the value in the first free room as an instance, and says which that is.
    #[inline]
    pub(super) const fn admit(self) -> usize {
        self.count.all += 1;
        self.count.new += 1;
        self.len() - 1
    }

    /// Counts none of them any more, and says how many rooms the caller must vacate.
    #[inline]
    pub(super) const fn dismiss(self) -> usize {
        let len = self.len();
        *self.count = Count { all: 0, new: 0 };
        len
    }

    /// Takes one out, and moves the newer ones up.
    #[inline]
    pub(super) fn remove(self, instance: usize) -> Option<Activation<S>> {
        let (len, is_new) = (self.len(), instance >= self.standing());
        let (room, newer) = self.rooms.get_mut(instance..len)?.split_first_mut()?;
        let removed = room.vacate();
        newer.iter_mut().fold(room, |free, next| {
            free.move_from(next);
            next
        });
        self.count.all -= 1;
        self.count.new -= u16::from(is_new);
        removed
    }
}

/// The instances of a pool with no time put off.
pub struct AllSeen<'a, S: State, const N: usize> {
    pool: &'a Pool<S, N>,
    lag: u64,
    next: usize,
}

impl<S: State, const N: usize> AllSeen<'_, S, N> {
    pub(crate) const fn again(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, S: State, const N: usize> Iterator for AllSeen<'a, S, N> {
    type Item = Seen<'a, S>;

    #[inline]
    fn next(&mut self) -> Option<Seen<'a, S>> {
        self.next += 1;
        self.pool.seen(self.next - 1, self.lag)
    }
}

impl<S: State + PartialEq, const N: usize> PartialEq for AllSeen<'_, S, N> {
    fn eq(&self, other: &Self) -> bool {
        Iterator::eq(self.again(), other.again())
    }
}

impl<S: State + Hash, const N: usize> Hash for AllSeen<'_, S, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.pool.len().hash(hasher);
        self.again().for_each(|seen| seen.hash(hasher));
    }
}

impl<S: State + fmt::Debug, const N: usize> fmt::Debug for AllSeen<'_, S, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.again()).finish()
    }
}
