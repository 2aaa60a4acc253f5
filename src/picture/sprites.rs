//! Figures rendered ahead of time, so that a picture is only copying and deflate.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use super::drawing::BOX_SIZE;
use super::figure::Figure;
use super::layout::Layout;
use super::palette::{Blend, Ink};

/// The largest set takes about 190 KB, which bounds a cache at 3 MB.
const MAX_CACHED_SETS: usize = 16;

pub static SPRITES: SpriteCache = SpriteCache::new();

/// The pixels of a figure, ready to be put on any background.
pub struct Sprite {
    side: usize,
    pixels: Vec<Blend>,
}

impl Sprite {
    fn render(figure: Figure, side: u32) -> Option<Self> {
        let mut canvas = Pixmap::new(side, side)?;
        let scale = Transform::from_scale(side as f32 / BOX_SIZE, side as f32 / BOX_SIZE);
        for layer in figure.layers() {
            let path = layer.shape.to_path()?;
            if let Some(fill) = layer.fill {
                canvas.fill_path(&path, &paint(fill), FillRule::Winding, scale, None);
            }
            let stroke = Stroke {
                width: layer.stroke_width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            // Filling the outline keeps thin lines true to their width, where stroking would draw a hairline.
            let outline = path.stroke(&stroke, scale.sx)?;
            canvas.fill_path(
                &outline,
                &paint(layer.stroke),
                FillRule::Winding,
                scale,
                None,
            );
        }

        let pixels = canvas
            .pixels()
            .iter()
            .map(|pixel| Blend::nearest(pixel.red(), pixel.green()))
            .collect();
        Some(Self {
            side: side as usize,
            pixels,
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Blend]> {
        self.pixels.chunks_exact(self.side)
    }
}

/// Black ink is painted as red and white ink as green, so that each channel measures the coverage of one ink.
fn paint(ink: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    match ink {
        Ink::Black => paint.set_color_rgba8(255, 0, 0, 255),
        Ink::White => paint.set_color_rgba8(0, 255, 0, 255),
    }
    paint
}

/// Every figure, at the scale of one layout.
pub struct SpriteSet {
    pub layout: Layout,
    sprites: HashMap<Figure, Sprite>,
}

impl SpriteSet {
    fn render(layout: Layout) -> Self {
        let mut sprites = HashMap::new();
        for figure in Figure::all() {
            if let Some(sprite) = Sprite::render(figure, layout.side_of(figure)) {
                sprites.insert(figure, sprite);
            }
        }
        Self { layout, sprites }
    }

    pub fn get(&self, figure: Figure) -> Option<&Sprite> {
        self.sprites.get(&figure)
    }
}

/// The most recently used sets, the latest first.
pub struct SpriteCache(Mutex<VecDeque<Arc<SpriteSet>>>);

impl SpriteCache {
    const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    pub fn set_for(&self, layout: Layout) -> Arc<SpriteSet> {
        let cached = self.sets().iter().find(|set| set.layout == layout).cloned();
        // Rendered outside the lock, so that a new size holds up no other picture.
        let set = cached.unwrap_or_else(|| Arc::new(SpriteSet::render(layout)));

        let mut sets = self.sets();
        sets.retain(|other| other.layout != layout);
        sets.truncate(MAX_CACHED_SETS - 1);
        sets.push_front(Arc::clone(&set));
        set
    }

    fn sets(&self) -> MutexGuard<'_, VecDeque<Arc<SpriteSet>>> {
        crate::lock::lock(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Size;

    fn layout(size: u32) -> Layout {
        Layout::new(Size::new(size).unwrap())
    }

    #[test]
    fn no_two_figures_look_alike_even_at_the_smallest_size() {
        let set = SpriteSet::render(layout(Size::MIN));
        for figure in Figure::all() {
            let pixels = &set.get(figure).unwrap().pixels;
            assert_eq!(
                set.sprites
                    .values()
                    .filter(|other| other.pixels == *pixels)
                    .count(),
                1,
                "{figure:?}"
            );
        }
    }

    #[test]
    fn a_run_of_rare_sizes_neither_grows_the_cache_nor_evicts_a_size_in_use() {
        let cache = SpriteCache::new();
        let in_use = cache.set_for(layout(Size::MIN));
        for size in (Size::MIN + 1..).take(2 * MAX_CACHED_SETS) {
            cache.set_for(layout(size));
            assert!(Arc::ptr_eq(&in_use, &cache.set_for(layout(Size::MIN))));
        }
        assert_eq!(cache.sets().len(), MAX_CACHED_SETS);
    }

    #[test]
    fn a_cache_full_of_the_largest_sets_stays_within_three_megabytes() {
        let set = SpriteSet::render(layout(Size::MAX));
        let bytes: usize = set
            .sprites
            .values()
            .map(|sprite| size_of_val(sprite.pixels.as_slice()))
            .sum();
        assert!(bytes * MAX_CACHED_SETS <= 3 << 20, "{bytes} bytes a set");
    }
}
