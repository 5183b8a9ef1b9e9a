//! The instances and items that the server knows. Only its thread touches them.

use super::journal::Instance;
use crate::Info;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Instant, SystemTime};

/// How the game announces an instance without waiting for the server.
#[derive(Debug)]
pub struct Registrar(Sender<Weak<Instance>>);

impl Registrar {
    pub fn add(&self, instance: &Arc<Instance>) {
        // If the server is gone, there is nobody to tell.
        _ = self.0.send(Arc::downgrade(instance));
    }
}

pub struct Registry {
    arrivals: Receiver<Weak<Instance>>,
    instances: BTreeMap<u64, Weak<Instance>>,
    items: Vec<(u64, &'static Info)>,
    next_id: u64,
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
            next_id: u64::try_from(started.as_micros() % (1 << 52)).unwrap_or_default(),
        };
        (Registrar(sender), registry)
    }

    /// Every instance whose probe is alive, oldest first.
    pub fn instances(&mut self) -> impl Iterator<Item = (u64, Arc<Instance>)> {
        self.admit();
        let all = self.instances.iter();
        all.filter_map(|(&id, instance)| Some((id, instance.upgrade()?)))
    }

    pub fn instance(&self, id: u64) -> Option<Arc<Instance>> {
        self.instances.get(&id)?.upgrade()
    }

    pub fn item(&self, id: u64) -> Option<&'static Info> {
        let found = self.items.iter().find(|known| known.0 == id);
        found.map(|known| known.1)
    }

    pub fn id_of(&mut self, item: &'static Info) -> u64 {
        if let Some(known) = self.items.iter().find(|known| known.1.is(item)) {
            return known.0;
        }
        self.next_id += 1;
        self.items.push((self.next_id, item));
        self.next_id
    }

    /// Forgets the instances that were dropped, and the pages that went away.
    pub fn tidy(&mut self) {
        self.admit();
        let now = Instant::now();
        self.instances.retain(|_, instance| {
            let alive = instance.upgrade();
            alive.inspect(|alive| alive.expire_watch(now)).is_some()
        });
    }

    fn admit(&mut self) {
        for instance in self.arrivals.try_iter() {
            self.next_id += 1;
            self.instances.insert(self.next_id, instance);
        }
    }
}
