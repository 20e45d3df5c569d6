//! A volley and one of its layers, while they are being fired.

use crate::level::program::{Emitter, Volley};
use crate::sim::script::env::Host;
use crate::sim::world::{AnchorId, BulletStyle};

#[derive(Clone, Copy)]
pub struct RunningVolley<'a> {
    pub emitter: &'a Emitter,
    pub volley: &'a Volley,
    /// The volley has this index in the program.
    pub index: usize,
    pub host: Host,
    /// These three are those of the running emitter.
    pub anchor: Option<AnchorId>,
    pub style: Option<BulletStyle>,
    pub fired: u64,
}

#[derive(Clone, Copy)]
pub struct LayerShape {
    pub count: u32,
    pub spread: Option<f64>,
    pub picture_scale: f64,
}

impl LayerShape {
    /// Returns what bullet number `index` of a ring or a fan adds to its angle.
    #[inline(always)]
    pub fn angle_offset(self, index: f64) -> f64 {
        let count = f64::from(self.count);
        match self.spread {
            None => 360.0 * index / count,
            Some(_) if count == 1.0 => 0.0,
            Some(spread) => spread * index / (count - 1.0) - spread / 2.0,
        }
    }
}
