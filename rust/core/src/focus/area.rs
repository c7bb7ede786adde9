//! An upright rectangle that no value can make panic.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The top left corner.
    pub near: Vec2,
    pub far: Vec2,
}

impl Area {
    /// The whole screen, in UV.
    pub const SCREEN: Self = Self { near: Vec2::ZERO, far: Vec2::ONE };
    /// An area in UV that is so large that it clips nothing.
    pub const ALL: Self = Self { near: Vec2::splat(-1e6), far: Vec2::splat(1e6) };

    pub fn new(corner: Vec2, opposite: Vec2) -> Self {
        Self { near: corner.min(opposite), far: corner.max(opposite) }
    }

    pub fn point(point: Vec2) -> Self {
        Self { near: point, far: point }
    }

    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { near: center - size / 2.0, far: center + size / 2.0 }
    }

    /// `None` if there are no points.
    pub fn around(points: impl Iterator<Item = Vec2>) -> Option<Self> {
        points.map(Self::point).reduce(Self::with)
    }

    pub fn center(self) -> Vec2 {
        (self.near + self.far) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.far - self.near
    }

    /// The rectangle around both.
    pub fn with(self, other: Self) -> Self {
        Self { near: self.near.min(other.near), far: self.far.max(other.far) }
    }

    pub fn moved(self, way: Vec2) -> Self {
        Self { near: self.near + way, far: self.far + way }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { near: self.near - margin, far: self.far + margin }
    }

    /// Each side moves in by `margin`, but not past the middle.
    pub fn shrunk(self, margin: Vec2) -> Self {
        Self { near: (self.near + margin).min(self.center()), far: (self.far - margin).max(self.center()) }
    }

    /// Touching does not count.
    pub fn overlaps(self, other: Self) -> bool {
        (self.near.cmplt(other.far) & other.near.cmplt(self.far)).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        (self.near.cmple(other.near) & other.far.cmple(self.far)).all()
    }

    /// The upright box around the image of this one.
    pub fn mapped(self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let corners = [self.near, self.far, self.near.with_x(self.far.x), self.near.with_y(self.far.y)];
        Self::around(corners.into_iter().map(map)).unwrap_or(self)
    }

    /// The part inside `limits`. If there is none, the nearest stretch of their edge.
    pub fn held_to(self, limits: Self) -> Self {
        let hold = |corner: Vec2| corner.max(limits.near).min(limits.far);
        Self { near: hold(self.near), far: hold(self.far) }
    }

    /// Whether any of it is inside `limits`. Touching them counts only along an axis on which it has no size.
    pub fn reaches_into(self, limits: Self) -> bool {
        let held = self.held_to(limits);
        (0..2).all(|axis| {
            let has_size = self.size()[axis] > 0.0;
            if has_size { held.size()[axis] > 1e-6 } else { held.near[axis] == self.near[axis] }
        })
    }
}
