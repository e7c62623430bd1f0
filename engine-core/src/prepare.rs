//! The work on a scene that must be done before any pipeline reads it.

use glam::{Mat4, Vec2};
use rustc_hash::FxHashMap;
use twinpipe_gfx::{Paint, Texture2D};

use crate::tree::{Changes, NO_SLOT, Traits, Tree};
use crate::view::View;
use crate::{Assembler, Error, Mask, Needs, NodeMut, Redraw, Scene, Viewing};

/// The most quads that a scene's tiled sprites, text, tiles, particles and shapes may come to.
pub const MAX_SCENE_QUADS: usize = 1 << 24;

#[derive(Clone, Default)]
pub(crate) struct Preparation {
    /// The size of the last target.
    pub screen: Option<Vec2>,
    pub views: Vec<View>,
    earlier_views: Vec<View>,
    /// All the needs of the roster.
    needs: Needs,
    roster_is_outdated: bool,
    worlds: WorldCache,
    /// [`Texture2D::resize_count`] at the last frame.
    resize_count: u64,
}

/// The world matrices and visibility of the parents that have been asked for, so that many
/// drawables deep in one tree cost one walk.
#[derive(Clone, Default)]
struct WorldCache {
    known: FxHashMap<u32, (Mat4, bool)>,
    unknown: Vec<u32>,
}

impl WorldCache {
    fn parent_of(&mut self, tree: &Tree, slot: u32) -> (Mat4, bool) {
        let mut above = tree.parent(slot);
        while above != NO_SLOT && !self.known.contains_key(&above) {
            self.unknown.push(above);
            above = tree.parent(above);
        }
        let mut found = self.known.get(&above).copied().unwrap_or((Mat4::IDENTITY, true));
        for slot in self.unknown.drain(..).rev() {
            found = (found.0 * tree.local_matrix(slot), found.1 && tree.opacity(slot) > 0.0);
            self.known.insert(slot, found);
        }
        found
    }

    /// A node's world matrix, and whether it is shown.
    fn of(&mut self, tree: &Tree, slot: u32) -> (Mat4, bool) {
        let (parent, shown) = self.parent_of(tree, slot);
        (parent * tree.local_matrix(slot), shown && tree.opacity(slot) > 0.0)
    }
}

impl Scene {
    /// Settles cameras, pins, the order of siblings and drawables that follow the view, for a
    /// target of this size in pixels. Drawing does this first.
    pub fn prepare(&mut self, screen: [u32; 2]) -> Result<(), Error> {
        self.preparation.screen = Some(Vec2::from_array(screen.map(|side| side as f32)));
        let mut views = std::mem::take(&mut self.preparation.earlier_views);
        self.resolve_views(&mut views)?;
        let Preparation { views: current, earlier_views, .. } = &mut self.preparation;
        let all_views = |test: fn(&View, &View) -> bool| {
            views.len() == current.len() && views.iter().zip(&*current).all(|(a, b)| test(a, b))
        };
        let (unmoved, only_panned) = (all_views(View::matches), all_views(View::is_flat_pan_of));
        *earlier_views = std::mem::replace(current, views);
        earlier_views.clear();

        self.mark_resized();
        self.update_roster();
        self.check_edited().inspect_err(|_| self.preparation.views.clear())?;
        if !unmoved || !self.tree.journal.is_empty() {
            self.place_pins();
            // After a fault, the next frame must show the views to every node again.
            self.show_views(unmoved, only_panned)
                .inspect_err(|_| self.preparation.views.clear())?;
        }
        self.check_feedback()?;
        self.check_quad_total()
    }

    /// Only drawables with needs can turn a few bytes into many quads. A tiled sprite's count
    /// follows its texture's size, which changes with no mark on the node.
    fn check_quad_total(&mut self) -> Result<(), Error> {
        let may_have_grown = self.tree.journal.all().intersects(Changes::CONTENT | Changes::ADDED);
        let mut total = 0u64;
        self.each_needing(
            if may_have_grown { Needs::all() } else { Needs::CHECK },
            |tree, _, slot| {
                total =
                    total.saturating_add(tree.drawable(slot).quad_count(tree.bounds(slot)) as u64);
                let excess = || Error::Limit {
                    what: "quads of a scene",
                    found: total,
                    limit: MAX_SCENE_QUADS as u64,
                };
                if total > MAX_SCENE_QUADS as u64 {
                    Err(undrawable(tree, slot, &excess()))
                } else {
                    Ok(())
                }
            },
        )
    }

    /// A resized texture changes its users' quads, with no edit to their nodes.
    fn mark_resized(&mut self) {
        let count = Texture2D::resize_count();
        let before = std::mem::replace(&mut self.preparation.resize_count, count);
        let tree = &mut self.tree;
        for slot in (0..tree.slot_count() as u32).take_while(|_| before != count) {
            let mut found = false;
            let mut look = |paint: Paint| found |= paint.texture.was_resized_after(before);
            tree.drawable(slot).assemble(tree.bounds(slot), &mut |paint, _| look(paint));
            if found {
                tree.mark_edited(slot);
                tree.journal.mark(slot, Changes::CONTENT);
            }
        }
    }

    fn update_roster(&mut self) {
        let Self { tree, preparation, .. } = self;
        for index in 0..tree.edited.len() {
            let slot = tree.edited[index];
            let needs = tree.ask_needs(slot);
            let body = &mut tree.bodies[slot as usize];
            preparation.roster_is_outdated |= !needs.contains(body.needs);
            preparation.needs |= needs;
            body.needs = needs;
            if !needs.is_empty() && !body.traits.contains(Traits::ROSTERED) {
                body.traits |= Traits::ROSTERED;
                tree.roster.push(slot);
            }
        }
        if std::mem::take(&mut preparation.roster_is_outdated) || !tree.journal.removed().is_empty()
        {
            preparation.needs = Needs::empty();
            tree.roster.retain(|slot| {
                let body = &mut tree.bodies[*slot as usize];
                preparation.needs |= body.needs;
                body.traits.set(Traits::ROSTERED, !body.needs.is_empty());
                !body.needs.is_empty()
            });
        }
    }

    /// A node stays on the list until it passes, so that every frame reports its fault.
    fn check_edited(&mut self) -> Result<(), Error> {
        let tree = &mut self.tree;
        while let Some(&slot) = tree.edited.last() {
            let checked = tree.drawable(slot).check(tree.bounds(slot));
            checked.map_err(|error| undrawable(tree, slot, &error))?;
            tree.bodies[slot as usize].traits -= Traits::EDITED;
            tree.edited.pop();
        }
        Ok(())
    }

    /// Calls `attend` for each node with one of these needs.
    fn each_needing<E>(
        &mut self,
        needs: Needs,
        mut attend: impl FnMut(&mut Tree, &mut Preparation, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { tree, preparation, .. } = self;
        if !preparation.needs.intersects(needs) {
            return Ok(());
        }
        preparation.worlds.known.clear();
        for index in 0..tree.roster.len() {
            let slot = tree.roster[index];
            if tree.bodies[slot as usize].needs.intersects(needs) {
                attend(tree, preparation, slot)?;
            }
        }
        Ok(())
    }

    fn for_each_needing(
        &mut self,
        needs: Needs,
        mut attend: impl FnMut(&mut Tree, &mut Preparation, u32),
    ) {
        let Ok(()) = self.each_needing(needs, |tree, preparation, slot| {
            attend(tree, preparation, slot);
            Ok::<_, std::convert::Infallible>(())
        });
    }

    fn place_pins(&mut self) {
        let mut pinned = Vec::new();
        self.for_each_needing(Needs::PINNING, |_, _, slot| pinned.push(slot));
        let Self { tree, preparation, .. } = self;
        // A pinned parent must be in place before its pinned descendants are.
        pinned.sort_by_cached_key(|slot| tree.lineage(*slot).count());
        for slot in pinned {
            let on_screen =
                |view: &&View| view.setup.texture.is_none() && view.sees(tree.layers(slot));
            let Some(view) = preparation.views.iter().rfind(on_screen) else { continue };
            let Some(pin) = tree.extra(slot).and_then(|extra| extra.pin) else { continue };
            let down = Vec2::new(1.0, -1.0);
            let pixel = view.pixels().at(Vec2::Y + pin.at * down) + pin.offset * down * view.scale;
            let (parent, _) = preparation.worlds.parent_of(tree, slot);
            let place = view.point_at(&parent, pixel);
            if let Some(place) = place.filter(|place| *place != tree.positions[slot as usize]) {
                NodeMut { tree, slot }.set_position(place);
            }
        }
    }

    /// Tells the drawables that follow the views of them, unless nothing that they heed has changed.
    fn show_views(&mut self, unmoved: bool, only_panned: bool) -> Result<(), Error> {
        let all = self.tree.journal.all();
        let is_reshaped =
            all.intersects(Changes::BASIS | Changes::OPACITY | Changes::LAYERS | Changes::ROLE);
        let mut outdated = Needs::empty();
        outdated.set(Needs::VIEWS, is_reshaped || !unmoved || all.contains(Changes::POSITION));
        outdated.set(Needs::DENSITY, is_reshaped || !only_panned && !outdated.is_empty());
        let edits = Changes::CONTENT | Changes::ADDED;
        let needs = if all.intersects(edits) { Needs::VIEWS | Needs::DENSITY } else { outdated };
        self.each_needing(needs, |tree, preparation, slot| {
            if !tree.bodies[slot as usize].needs.intersects(outdated)
                && !tree.journal.of(slot).intersects(edits)
            {
                return Ok(());
            }
            let (world, shown) = preparation.worlds.of(tree, slot);
            let views =
                preparation.views.iter().filter(|view| shown && view.sees(tree.layers(slot)));
            let wants_all = tree.bodies[slot as usize].needs.contains(Needs::VIEWS);
            let first = views.clone().min_by_key(|view| view.setup.texture.is_some());
            let Some(first) = first else { return Ok(()) };
            let density = views.clone().map(|view| view.density(&world)).fold(0.0, f32::max);
            let visible = views.filter(|_| wants_all).map(|view| view.visible_in(Some(&world)));
            let visible: Vec<_> = visible.collect();
            let center = if wants_all { first.center_in(&world) } else { Vec2::ZERO };
            let viewing = Viewing { density, visible: &visible, center };
            let bounds = tree.bounds(slot);
            match tree.drawables[slot as usize].follow(&viewing, bounds) {
                Ok(redraw) => mark_redraw(tree, slot, redraw),
                Err(error) => return Err(undrawable(tree, slot, &error)),
            }
            Ok(())
        })
    }

    fn check_feedback(&mut self) -> Result<(), Error> {
        if self.preparation.views.iter().all(|view| view.setup.texture.is_none()) {
            return Ok(());
        }
        self.each_needing(Needs::FEEDBACK_CHECK, |tree, preparation, slot| {
            for view in &preparation.views {
                let Some(target) = &view.setup.texture else { continue };
                let masks = tree.mask(slot).and_then(Mask::texture) == Some(target)
                    && tree.subtree(slot).any(|below| view.sees(tree.layers(below)));
                let reads = masks || view.sees(tree.layers(slot)) && samples(tree, slot, target);
                if reads && preparation.worlds.of(tree, slot).1 {
                    let (node, texture, camera) = (tree.path(slot), target.name(), view.camera);
                    return Err(Error::TextureFeedback { node, texture, camera });
                }
            }
            Ok(())
        })
    }

    pub(crate) fn advance_drawables(&mut self, seconds: f32) {
        self.update_roster();
        self.for_each_needing(Needs::TIME, |tree, preparation, slot| {
            let (world, _) = preparation.worlds.of(tree, slot);
            let redraw = tree.drawables[slot as usize].advance(seconds, &world);
            mark_redraw(tree, slot, redraw);
        });
    }
}

fn mark_redraw(tree: &mut Tree, slot: u32, redraw: Redraw) {
    let mut changes = Changes::empty();
    changes.set(Changes::CONTENT, redraw.contains(Redraw::ALL));
    changes.set(Changes::SHIFT, redraw.contains(Redraw::SHIFT));
    changes.set(Changes::ANIMATED_QUADS, redraw.contains(Redraw::ANIMATED_QUADS));
    if !changes.is_empty() {
        tree.journal.mark(slot, changes);
    }
}

fn undrawable(tree: &Tree, slot: u32, error: &Error) -> Error {
    Error::Undrawable { node: tree.path(slot), why: error.to_string() }
}

fn samples(tree: &Tree, slot: u32, texture: &Texture2D) -> bool {
    let reads = |paint: Paint| {
        paint.texture == texture || paint.material.is_some_and(|m| m.samples(texture))
    };
    let mut found = false;
    tree.drawable(slot).assemble(tree.bounds(slot), &mut |paint, _| found |= reads(paint));
    tree.drawable(slot).each_part(&mut |part| found |= reads(part.paint()));
    found
}
