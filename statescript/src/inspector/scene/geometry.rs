//! Points and sizes in the direction of flow, so that one layout serves for both directions.

/// In pixels. The flow goes `along`.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub along: f64,
    pub across: f64,
}

pub const fn point(along: f64, across: f64) -> Point {
    Point { along, across }
}

#[derive(Clone, Copy, Default)]
pub struct Rect {
    pub centre: Point,
    pub size: Point,
}

impl Rect {
    /// The corner with the lowest coordinates.
    pub fn near(self) -> Point {
        self.corner(-0.5)
    }

    pub fn far(self) -> Point {
        self.corner(0.5)
    }

    fn corner(self, side: f64) -> Point {
        point(
            self.centre.along + side * self.size.along,
            self.centre.across + side * self.size.across,
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// For graphs, whose ports are rows.
    Rightward,
    /// For machines, whose long labels then cost no length.
    Downward,
}

impl Flow {
    pub fn point(self, x: f64, y: f64) -> Point {
        match self {
            Self::Rightward => point(x, y),
            Self::Downward => point(y, x),
        }
    }

    pub fn xy(self, point: Point) -> (f64, f64) {
        match self {
            Self::Rightward => (point.along, point.across),
            Self::Downward => (point.across, point.along),
        }
    }
}

/// A count of characters, rows or nodes, to multiply a length by.
pub fn times(count: usize) -> f64 {
    u32::try_from(count).unwrap_or(u32::MAX).into()
}
