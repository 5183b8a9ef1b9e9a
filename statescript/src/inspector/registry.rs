//! The instances and items that the server knows. Only its thread touches them.

use super::journal::Instance;
use crate::Info;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

/// How the game announces an instance without waiting for the server.
#[derive(Debug)]
pub struct Registrar(Sender<Arc<Instance>>);

impl Registrar {
    pub fn add(&self, instance: &Arc<Instance>) {
        // If the server is gone, there is nobody to tell.
        _ = self.0.send(Arc::clone(instance));
    }
}

pub struct Registry {
    arrivals: Receiver<Arc<Instance>>,
    instances: BTreeMap<u64, Arc<Instance>>,
    items: Vec<&'static Info>,
    /// What the ids of instances and of items count from.
    first_id: u64,
    admitted: u64,
}

impl Registry {
    pub fn new() -> (Registrar, Self) {
        let (sender, arrivals) = mpsc::channel();
        // Ids start from the time, so that a page cannot mistake one from an earlier run.
        // They stay below 2^53, where JavaScript's numbers are exact.
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let registry = Self {
            arrivals,
            instances: BTreeMap::new(),
            items: Vec::new(),
            first_id: u64::try_from(started.as_micros() % (1 << 52)).unwrap_or_default(),
            admitted: 0,
        };
        (Registrar(sender), registry)
    }

    /// Every instance whose probe is alive, oldest first.
    pub fn instances(&mut self) -> impl Iterator<Item = (u64, &Arc<Instance>)> {
        self.admit();
        let all = self.instances.iter().map(|(&id, instance)| (id, instance));
        all.filter(|(_, instance)| !instance.is_gone())
    }

    /// An instance that is gone is kept for the page that shows it, which lacks its last entries.
    pub fn instance(&self, id: u64) -> Option<Arc<Instance>> {
        self.instances
            .get(&id)
            .filter(|instance| is_wanted(instance))
            .cloned()
    }

    /// Which of this run's probes it is, from 1.
    pub fn serial(&self, id: u64) -> u64 {
        id - self.first_id
    }

    pub fn item(&self, id: u64) -> Option<&'static Info> {
        let place = usize::try_from(id.checked_sub(self.first_id)?).ok()?;
        self.items.get(place).copied()
    }

    pub fn id_of(&mut self, item: &'static Info) -> u64 {
        let known = self.items.iter().position(|known| known.is(item));
        let place = known.unwrap_or_else(|| {
            self.items.push(item);
            self.items.len() - 1
        });
        self.first_id + place as u64
    }

    /// Whether a page that has asked within `patience` lacks some entries.
    pub fn is_awaited(&self, patience: Duration) -> bool {
        self.instances
            .values()
            .any(|instance| instance.is_awaited(patience))
    }

    /// Forgets the instances that were dropped, and the pages that went away.
    pub fn tidy(&mut self) {
        self.admit();
        let now = Instant::now();
        self.instances.retain(|_, instance| {
            instance.expire_watch(now);
            is_wanted(instance)
        });
    }

    fn admit(&mut self) {
        for instance in self.arrivals.try_iter() {
            self.admitted += 1;
            self.instances
                .insert(self.first_id + self.admitted, instance);
        }
    }
}

fn is_wanted(instance: &Instance) -> bool {
    !instance.is_gone() || instance.is_watched()
}
